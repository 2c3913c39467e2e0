import { createRoot } from "react-dom/client";
import { Dataset } from "./dataset/dataset";
import { connect } from "./frame";
import { Graph } from "./graph";
import { HostContext } from "./parts/context";
import { Panel } from "./results/panel";
import "./style.css";

const element = document.getElementById("app") ?? document.body;
const View = { dataset: Dataset, graph: Graph }[element.dataset.view ?? ""] ?? Panel;

createRoot(element).render(
  <HostContext.Provider value={connect()}>
    <View />
  </HostContext.Provider>,
);
