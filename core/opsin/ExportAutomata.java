import dk.brics.automaton.RunAutomaton;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs on a JVM, and writes OPSIN's serialised automata as a JSON object of integer tables. A table
 * has the first state, the number of symbols and the symbols; then for each state, and one more,
 * twice the place of its steps plus 1 if it accepts; then the steps, as pairs of the character from
 * which one holds and its target.
 */
public class ExportAutomata {
  static final String ENDING = "SerialisedAutomaton.aut";

  public static void main(String[] folderAndTarget) throws Exception {
    List<String> tables = new ArrayList<>();
    for (Path path : Files.list(Path.of(folderAndTarget[0])).sorted().toList()) {
      String file = path.getFileName().toString();
      if (!file.endsWith(ENDING) || file.contains("_reversed_")) continue;
      RunAutomaton automaton = RunAutomaton.load(new ByteArrayInputStream(Files.readAllBytes(path)));
      tables.add('"' + file.replace(ENDING, "") + "\":" + tableOf(automaton));
    }
    Files.writeString(Path.of(folderAndTarget[1]), "{" + String.join(",", tables) + "}");
  }

  static List<Integer> tableOf(RunAutomaton automaton) {
    char[] symbols = automaton.getCharIntervals();
    List<Integer> table = new ArrayList<>(List.of(automaton.getInitialState(), symbols.length));
    for (char symbol : symbols) table.add((int) symbol);
    int firstStep = table.size() + automaton.getSize() + 1;
    List<Integer> steps = new ArrayList<>();
    for (int state = 0; state < automaton.getSize(); state++) {
      table.add(2 * (firstStep + steps.size()) + (automaton.isAccept(state) ? 1 : 0));
      int previous = -1;
      for (char symbol : symbols) {
        int target = automaton.step(state, symbol);
        if (target != previous) steps.addAll(List.of((int) symbol, previous = target));
      }
    }
    table.add(2 * (firstStep + steps.size()));
    table.addAll(steps);
    return table;
  }
}
