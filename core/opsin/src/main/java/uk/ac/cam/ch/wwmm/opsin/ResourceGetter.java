package uk.ac.cam.ch.wwmm.opsin;

import javax.xml.stream.XMLStreamReader;
import kekulens.Opsin;
import kekulens.TagReader;

/** Replaces OPSIN's own, which needs a class loader and an XML parser. */
class ResourceGetter {
  ResourceGetter(String path) {}

  String getResourcePath() {
    return "";
  }

  XMLStreamReader getXMLStreamReader(String file) {
    return new TagReader(Opsin.resources.tags(file));
  }
}
