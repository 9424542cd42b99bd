// The dialogue as cards and arrows. Only the cards near the window exist as elements.

import {
  Handle,
  type Node,
  type NodeProps,
  type OnConnectEnd,
  Panel,
  Position,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
  useStore as useFlow,
  useStoreApi,
} from "@xyflow/react";
import { createContext, memo, type ReactNode, useContext, useEffect, useMemo, useRef } from "react";
import { useShallow } from "zustand/react/shallow";
import type { Line } from "../api";
import { useStore, useValue, useWorst } from "../model/store";
import { percent, shown } from "../model/text";
import { Dot, Tool } from "../ui/parts";
import { Arrows, type Picture } from "./Arrows";
import { CARD, layOut, outline, type Point } from "./layout";

/** With more states than this, cards give way to plain boxes below the zoom at which they can be read. */
const MOST_ALWAYS_DRAWN = 80;
const READABLE = 0.5;
/** The window is rounded out to this grid, so that most frames of a pan change no element. */
const GRID = 300;

interface GraphProps extends Omit<Picture, "places"> {
  onChoose?: (state?: string, line?: number) => void;
  /** An arrow was dragged from a state, or from one of its lines, to a state or to nowhere. */
  onLink?: (from: string, line: number | undefined, to: string | undefined) => void;
}

const Shared = createContext<Picture & { isEditable?: boolean }>({
  states: new Map(),
  places: new Map(),
});

function Row({ index }: { index: number }): ReactNode {
  const [line, { chances, isEditable }] = [
    useValue<Line>(`/dialogue/${index}`),
    useContext(Shared),
  ];
  const [tag, chance] = [shown(line?.style) || shown(line?.meaning), chances?.lines[index]];
  return (
    <div className="state-line" data-line={index} title={line?.text}>
      <Dot severity={useWorst(`/dialogue/${index}`)} />
      <span className="title">{line?.text || <i className="muted">No words yet</i>}</span>
      {chance === undefined ? tag && <small>{tag}</small> : <small>{percent(chance)}</small>}
      {isEditable && (
        <Handle
          type="source"
          id={String(index)}
          position={Position.Right}
          title="Drag to another state"
        />
      )}
    </div>
  );
}

const Card = memo(function Card({ id }: NodeProps): ReactNode {
  const { states, chosen, found, chances, isEditable } = useContext(Shared);
  const [state, chance] = [states.get(id), chances?.states.get(id)];
  const isCutOff = useStore(({ findings }) =>
    state?.lines.some(({ index }) =>
      findings.at.get(`/dialogue/${index}/from`)?.some((it) => it.code === "unreachable-state"),
    ),
  );
  if (!state) return null;
  const rows =
    state.lines.length > CARD.mostRows ? state.lines.slice(0, CARD.mostRows - 1) : state.lines;
  const marks = {
    chosen: id === chosen,
    found: found?.has(id),
    never: chance === 0,
    start: id === "start",
  };
  return (
    <div
      className={[
        "state",
        ...Object.entries(marks).flatMap(([name, isSo]) => (isSo ? name : [])),
      ].join(" ")}
    >
      <header
        style={
          chance
            ? {
                background: `color-mix(in srgb, var(--accent) ${8 + 42 * chance}%, var(--surface))`,
              }
            : undefined
        }
      >
        <b className="title">{state.name}</b>
        {isCutOff && <span className="chip warning">unreachable</span>}
        {rows.length === 0 && <span className="chip">end</span>}
        {chance !== undefined && <b>{percent(chance)}</b>}
        {isEditable && (
          <Handle
            type="source"
            id="new"
            className="new"
            position={Position.Right}
            title="Drag to add a line"
          />
        )}
      </header>
      {rows.map(({ index }) => (
        <Row key={index} index={index} />
      ))}
      {rows.length < state.lines.length && (
        <div className="state-line muted">and {state.lines.length - rows.length} more</div>
      )}
    </div>
  );
});

const NODE_TYPES = { state: Card };

function Flow({ chosen, found, chances, onChoose, onLink, ...props }: GraphProps): ReactNode {
  const [flow, store, shape] = [useReactFlow(), useStoreApi(), outline(props.states)];
  // eslint-disable-next-line react-hooks/exhaustive-deps -- the outline stands for the states
  const states = useMemo(() => props.states, [shape]);
  const [places, isEditable] = [useMemo(() => layOut(states), [states]), !!onLink];
  const picture = useMemo(
    () => ({ states, places, chosen, found, chances, isEditable }),
    [states, places, chosen, found, chances, isEditable],
  );
  const all = useMemo(
    () =>
      [...states.values()].map(({ id, name, height }): Node => ({
        id,
        type: "state",
        position: places.get(id) ?? { x: 0, y: 0 },
        width: CARD.width,
        height,
        data: {},
        ariaLabel: `State ${name}`,
      })),
    [states, places],
  );
  const [left, top, right, bottom, isReadable] = useFlow(
    useShallow(({ transform: [x, y, zoom], width, height }) => {
      const snap = (pixels: number): number => Math.floor(pixels / zoom / GRID) * GRID;
      const box = [snap(-x), snap(-y), snap(width - x) + GRID, snap(height - y) + GRID] as const;
      return zoom >= READABLE ? ([...box, true] as const) : ([0, 0, 0, 0, false] as const);
    }),
  );
  const nodes = useMemo(() => {
    const isNear = ({ position: { x, y }, height = 0 }: Node): boolean =>
      x < right && y < bottom && x + CARD.width > left && y + height > top;
    return all.length <= MOST_ALWAYS_DRAWN
      ? all
      : all.filter((node) => isReadable && (isNear(node) || node.id === chosen));
  }, [all, left, top, right, bottom, isReadable, chosen]);

  function fit(least: number): void {
    const { width, height } = store.getState();
    const [xs, ys] = [
      all.map((it) => it.position.x + CARD.width),
      all.map((it) => it.position.y + (it.height ?? 0)),
    ];
    const [wide, tall] = [Math.max(1, ...xs), Math.max(1, ...ys)];
    const zoom = Math.min(1, (width - 64) / wide, (height - 64) / tall);
    const first = places.get("start") ?? all[0]?.position ?? { x: 0, y: 0 };
    const y =
      tall * 0.85 < height
        ? (height - tall * 0.85) / 2
        : Math.min(32, height / 2.5 - first.y * 0.85);
    void flow.setViewport(
      zoom >= least
        ? { zoom, x: (width - wide * zoom) / 2, y: (height - tall * zoom) / 2 }
        : { zoom: 0.85, x: 32 - first.x * 0.85, y },
    );
  }

  const isReady = useFlow((state) => state.width > 0 && !!state.panZoom);
  const [width, hasBegun] = [useFlow((state) => state.width), useRef(false)];
  useEffect(() => {
    if (!isReady) return;
    if (!hasBegun.current) fit(0.6);
    hasBegun.current = true;
    const place = chosen === undefined ? undefined : places.get(chosen);
    const {
      height,
      transform: [x, y, zoom],
    } = store.getState();
    if (!place) return;
    const [across, down] = [place.x * zoom + x, place.y * zoom + y];
    const isInView =
      across > 0 && down > 0 && across + CARD.width * zoom < width && down + CARD.head * 2 < height;
    if (!isInView || zoom < READABLE)
      void flow.setCenter(place.x + CARD.width / 2, place.y + CARD.head, {
        zoom: Math.max(zoom, 0.85),
      });
    // eslint-disable-next-line react-hooks/exhaustive-deps -- panning must not pull the chosen state back
  }, [isReady, chosen, places, width]);

  function stateAt(screen: Point): string | undefined {
    const { x, y } = flow.screenToFlowPosition(screen);
    const isAt = ({ position: at, height = 0 }: Node): boolean =>
      x >= at.x - 8 && x <= at.x + CARD.width + 8 && y >= at.y && y <= at.y + height;
    return all.find(isAt)?.id;
  }
  const link: OnConnectEnd = (event, { fromHandle }) => {
    const { clientX: x, clientY: y } =
      "changedTouches" in event ? (event.changedTouches[0] as Touch) : event;
    if (fromHandle)
      onLink?.(
        fromHandle.nodeId,
        fromHandle.id === "new" ? undefined : Number(fromHandle.id),
        stateAt({ x, y }),
      );
  };

  return (
    <Shared value={picture}>
      <ReactFlow
        nodes={nodes}
        nodeTypes={NODE_TYPES}
        minZoom={0.005}
        maxZoom={1.6}
        nodesDraggable={false}
        elementsSelectable={false}
        connectOnClick={false}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        onConnectEnd={link}
        onPaneClick={(event) => onChoose?.(stateAt({ x: event.clientX, y: event.clientY }))}
        onNodeClick={({ target }, { id }) => {
          const line = (target as HTMLElement).closest<HTMLElement>("[data-line]")?.dataset.line;
          onChoose?.(id, line === undefined ? undefined : Number(line));
        }}
        onKeyDown={({ key, target }) =>
          key === "Enter" && onChoose?.((target as HTMLElement).dataset.id ?? chosen)
        }
      >
        <Arrows picture={picture} />
        <Panel position="bottom-left" className="zoom">
          <Tool icon="plus" label="Zoom in" onClick={() => void flow.zoomIn()} />
          <Tool icon="minus" label="Zoom out" onClick={() => void flow.zoomOut()} />
          <Tool icon="fit" label="Show everything" onClick={() => fit(0)} />
        </Panel>
      </ReactFlow>
    </Shared>
  );
}

export function Graph(props: GraphProps): ReactNode {
  return (
    <div className="graph">
      <ReactFlowProvider>
        <Flow {...props} />
      </ReactFlowProvider>
    </div>
  );
}
