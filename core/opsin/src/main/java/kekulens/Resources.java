package kekulens;

import org.teavm.jso.JSObject;
import org.teavm.jso.typedarrays.Int32Array;

/** OPSIN's data, which build.mjs prepares and the engine reads from disk. */
public interface Resources extends JSObject {
  /** The tags of an XML file: see {@link TagReader}. */
  String tags(String file);

  /** A table that ExportAutomata wrote. */
  Int32Array automaton(String name);
}
