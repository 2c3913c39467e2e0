import static java.nio.charset.StandardCharsets.UTF_8;

import gov.nih.ncats.molvec.Molvec;
import java.io.File;
import java.io.PrintStream;
import java.util.List;
import uk.ac.cam.ch.wwmm.chemicaltagger.ChemistryPOSTagger;
import uk.ac.cam.ch.wwmm.chemicaltagger.ChemistrySentenceParser;
import uk.ac.cam.ch.wwmm.opsin.NameToStructure;

/** Prints "=" and the peer's answer for each line of standard input, since the peers log to standard output too. */
public class Peers {
  public static void main(String[] args) throws Exception {
    String peer = args[0];
    List<String> inputs = new String(System.in.readAllBytes(), UTF_8).lines().toList();
    // ChemicalTagger's tagger is one object that threads cannot share.
    var stream = peer.equals("chemicaltagger") ? inputs.stream() : inputs.parallelStream();
    PrintStream out = new PrintStream(System.out, true, UTF_8);
    for (String answer : stream.map(input -> attempt(peer, input)).toList())
      out.println("=" + answer.replaceAll("\r?\n", "\u001f"));
    System.exit(0);
  }

  private static String attempt(String peer, String input) {
    try {
      if (peer.equals("molvec")) return Molvec.ocr(new File(input));
      if (peer.equals("opsin")) return NameToStructure.getInstance().parseToSmiles(input).toString();
      var parser = new ChemistrySentenceParser(ChemistryPOSTagger.getDefaultInstance().runTaggers(input));
      parser.parseTags();
      return parser.makeXMLDocument().toXML();
    } catch (Exception | StackOverflowError failure) {
      return "";
    }
  }
}
