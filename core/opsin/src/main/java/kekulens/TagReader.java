package kekulens;

import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamReader;

/**
 * Replays XML that was parsed at build time. Each line is a tag, with its fields between tabs: "<"
 * or "/", its name, the text that follows it, then the name and value of each attribute.
 */
public final class TagReader implements XMLStreamReader {
  private final String lines;
  private final List<String> fields = new ArrayList<>();
  private int at;

  public TagReader(String lines) {
    this.lines = lines;
  }

  @Override
  public boolean hasNext() {
    return at < lines.length();
  }

  @Override
  public int next() {
    fields.clear();
    int start = at;
    for (char last = 0; last != '\n'; at++) {
      last = lines.charAt(at);
      if (last == '\t' || last == '\n') {
        fields.add(lines.substring(start, at));
        start = at + 1;
      }
    }
    return fields.get(0).equals("<") ? START_ELEMENT : END_ELEMENT;
  }

  @Override
  public String getLocalName() {
    return fields.get(1);
  }

  @Override
  public String getElementText() {
    String text = fields.get(2);
    next();
    return text;
  }

  @Override
  public int getAttributeCount() {
    return (fields.size() - 3) / 2;
  }

  @Override
  public String getAttributeLocalName(int index) {
    return fields.get(3 + 2 * index);
  }

  @Override
  public String getAttributeValue(int index) {
    return fields.get(4 + 2 * index);
  }

  @Override
  public String getAttributeValue(String namespace, String name) {
    for (int index = 0; index < getAttributeCount(); index++) {
      if (getAttributeLocalName(index).equals(name)) return getAttributeValue(index);
    }
    return null;
  }

  @Override
  public void close() {}
}
