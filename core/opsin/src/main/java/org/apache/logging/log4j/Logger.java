package org.apache.logging.log4j;

/** The calls that OPSIN makes. It logs only what its results also say. */
public interface Logger {
  default boolean isDebugEnabled() {
    return false;
  }

  default boolean isTraceEnabled() {
    return false;
  }

  default void debug(String message) {}

  default void debug(String message, Throwable cause) {}

  default void trace(String message) {}
}
