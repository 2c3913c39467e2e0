package dk.brics.automaton;

import org.teavm.jso.typedarrays.Int32Array;

/** Walks a table that ExportAutomata wrote, in place. */
public class RunAutomaton {
  private final Int32Array table;
  private final char[] symbols;
  private final int states;
  private int lastState = -1, lastCharacter, target, next, end;

  public RunAutomaton(Int32Array table) {
    this.table = table;
    symbols = new char[table.get(1)];
    for (int index = 0; index < symbols.length; index++) symbols[index] = (char) table.get(2 + index);
    states = 2 + symbols.length;
  }

  public int getInitialState() {
    return table.get(0);
  }

  public char[] getCharIntervals() {
    return symbols.clone();
  }

  public boolean isAccept(int state) {
    return (table.get(states + state) & 1) == 1;
  }

  public int step(int state, char character) {
    // OPSIN tries each symbol of a state in turn, so the search goes on from where it last ended.
    if (state != lastState || character < lastCharacter) {
      lastState = state;
      target = -1;
      next = table.get(states + state) >> 1;
      end = table.get(states + state + 1) >> 1;
    }
    lastCharacter = character;
    for (; next < end && table.get(next) <= character; next += 2) target = table.get(next + 1);
    return target;
  }

  /** The length of the longest accepted text from the offset, or -1. */
  public int run(String text, int offset) {
    int longest = -1;
    for (int at = offset, state = getInitialState(); state >= 0; state = step(state, text.charAt(at++))) {
      if (isAccept(state)) longest = at - offset;
      if (at == text.length()) break;
    }
    return longest;
  }
}
