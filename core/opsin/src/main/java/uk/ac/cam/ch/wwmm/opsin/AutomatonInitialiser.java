package uk.ac.cam.ch.wwmm.opsin;

import dk.brics.automaton.RunAutomaton;
import kekulens.Opsin;

/** Replaces OPSIN's own, which needs Java's serialisation. Reversed automata only explain failures, and are left out. */
class AutomatonInitialiser {
  AutomatonInitialiser(String path) {}

  RunAutomaton loadAutomaton(String name, String regex, boolean tableize, boolean reversed) {
    return new RunAutomaton(Opsin.resources.automaton(name));
  }
}
