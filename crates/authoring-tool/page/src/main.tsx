import "./styles/all";

import { createRoot } from "react-dom/client";
import { App } from "./App";
import { go } from "./model/store";
import { connect } from "./model/sync";
import { routeInAddress } from "./ui/navigation";
import { Empty } from "./ui/parts";

const root = createRoot(document.getElementById("root") ?? document.body);
go(routeInAddress());
connect().then(
  () => root.render(<App />),
  (error: Error) =>
    root.render(<Empty icon="alert" title="The tool could not start" text={error.message} />),
);
