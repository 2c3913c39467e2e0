package kekulens;

import org.teavm.jso.JSExport;
import uk.ac.cam.ch.wwmm.opsin.NameToStructure;
import uk.ac.cam.ch.wwmm.opsin.NameToStructureConfig;
import uk.ac.cam.ch.wwmm.opsin.OpsinResult;

/** The exports of the JavaScript module. */
public final class Opsin {
  public static Resources resources;

  @JSExport
  public static void load(Resources given) {
    resources = given;
    NameToStructure.getInstance();
  }

  /**
   * The SMILES, or an empty string, followed by the type and the message of each warning. With
   * locants, it is CXSMILES that gives each atom's.
   */
  @JSExport
  public static String[] parse(String name, boolean withLocants) {
    NameToStructureConfig config = NameToStructureConfig.getDefaultConfigInstance();
    config.setWarnRatherThanFailOnUninterpretableStereochemistry(true);
    OpsinResult result = NameToStructure.getInstance().parseChemicalName(name, config);
    String smiles = withLocants ? result.getExtendedSmiles() : result.getSmiles();
    String[] fields = new String[1 + 2 * result.getWarnings().size()];
    fields[0] = smiles == null ? "" : smiles;
    for (int index = 0; index < result.getWarnings().size(); index++) {
      fields[1 + 2 * index] = result.getWarnings().get(index).getType().name();
      fields[2 + 2 * index] = result.getWarnings().get(index).getMessage();
    }
    return fields;
  }
}
