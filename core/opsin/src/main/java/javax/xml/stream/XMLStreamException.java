package javax.xml.stream;

/** OPSIN catches it; nothing here throws it. */
public class XMLStreamException extends Exception {}
