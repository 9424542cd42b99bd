// Every style sheet of the authoring tool, in order.

import "@xyflow/react/dist/base.css";
import "uplot/dist/uPlot.min.css";
import "./base.css";
import "./frame.css";
import "./forms.css";
import "./overlays.css";
import "./dialogue.css";
import "./play.css";
import "./script.css";
