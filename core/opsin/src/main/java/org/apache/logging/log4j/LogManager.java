package org.apache.logging.log4j;

/** Replaces Log4j's own. */
public final class LogManager {
  public static Logger getLogger(Class<?> owner) {
    return new Logger() {};
  }
}
