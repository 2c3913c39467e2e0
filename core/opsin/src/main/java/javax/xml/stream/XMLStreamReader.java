package javax.xml.stream;

/** The part of Java's interface that OPSIN calls. TeaVM's class library has no XML. */
public interface XMLStreamReader {
  int START_ELEMENT = 1;
  int END_ELEMENT = 2;

  boolean hasNext();

  int next();

  String getLocalName();

  String getElementText();

  int getAttributeCount();

  String getAttributeLocalName(int index);

  String getAttributeValue(int index);

  String getAttributeValue(String namespace, String name);

  void close();
}
