// Works a calculator's state as a player would, knowing only what its screen shows.
// state.py joins this to the scripts, as if it stood beside them.

import { Fight } from "./state/fight.js";
import { queryOf, rosterOf } from "./state/links.js";
import { reduce } from "./state/reducer.js";
import { Tab } from "./state/saved.js";
import { Screen } from "./state/screen.js";
import { gameOf } from "./state/tables.js";

const copy = (value) => JSON.parse(JSON.stringify(value));
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function newDevice(kept = {}) {
  const write = (name, text) => Boolean(Object.assign(kept, { [name]: text }));
  return { kept, write, read: (name) => kept[name] ?? null, readKey: () => null };
}

/** So that a reducer that changes the state it is given throws. */
function freeze(value) {
  if (!value || typeof value !== "object" || Object.isFrozen(value)) return;
  Object.values(Object.freeze(value)).forEach(freeze);
}

/** What each control at some places holds, by its field's name. */
function boxes(parts, ...places) {
  const all = Object.entries(parts).map(([name, part]) => [...name.split(" "), part?.holds]);
  const shown = all.filter(([place, , holds]) => places.includes(place) && holds !== undefined);
  return Object.fromEntries(shown.map(([, name, holds]) => [name, holds]));
}

class Table {
  constructor(data, seed) {
    this.game = gameOf(data);
    this.seed = seed;
    this.time = 0;
    this.device = newDevice();
    this.tabs = [new Tab(this.game, this.device), new Tab(this.game, this.device)];
    this.links = ["?v=1", "?v=2", "?v=3"];
    this.rosters = ["{"];
    this.faults = [];
    this.screens = new WeakMap();
    this.sheets = {};
  }

  random() {
    this.seed = (this.seed * 48271) % 2147483647;
    return this.seed / 2147483647;
  }

  any(list) {
    return list[Math.floor(this.random() * list.length)];
  }

  parts(state = this.tabs[0].state) {
    if (!this.screens.has(state)) this.screens.set(state, new Screen(this.game, state).parts);
    return this.screens.get(state);
  }

  /** The screen that some actions would give. */
  after(state, ...actions) {
    return this.parts(actions.reduce((each, action) => reduce(this.game, each, action), state));
  }

  demand(holds, fault) {
    if (!holds) this.faults.push(fault);
  }

  anyButton(parts) {
    const found = Object.values(parts).flatMap((part) => part?.buttons ?? []);
    const offer = (isShown, action, ...values) => {
      for (const value of isShown ? values : []) found.push({ do: action, value });
    };
    offer(true, "edit", "0", "1");
    offer(parts.undo, "undo", "");
    offer(!Object.keys(this.game.playerSide).length, "swap", "");
    offer(parts.scratch, this.any(["keepAll", "leave", "leave"]), "");
    offer((parts.adding || parts["camp 0"]) && this.random() < 0.2, "add", "0", "1");
    offer(parts.sheet, "done", "");
    offer(parts.sheet, this.any(["duplicate", "move", "remove"]), "");
    offer(!parts.sheet, "compare", ...this.game.kinds.values);
    offer(!parts.sheet && parts.throw, "roll", "");
    offer(!parts.sheet && parts.next, "next", "");
    const action = this.any([...new Set(found.map((each) => each.do))]);
    return this.any(found.filter((each) => each.do === action));
  }

  /** Each key of some text, which may be too large, no number, or rubbed out again. */
  typing(parts) {
    const shown = Object.keys(parts).filter((name) => parts[name]?.holds !== undefined);
    const inReach = shown.filter((name) => !(parts.sheet && name.startsWith("main ")));
    const rare = inReach.filter((name) => /^sheet |distance/.test(name));
    const box = this.any(rare.length && this.random() < 0.5 ? rare : inReach);
    const field = this.game.fields.find(({ name }) => box.endsWith(` ${name}`));
    const values = field?.values ?? parts[box].offers ?? ["Kesh", "Bo", "Kira", "You"];
    let text = this.any(this.random() < 0.7 && values.length > 16 ? values.slice(0, 14) : values);
    let keys = [text];
    if (!field || field.control === "number") {
      if (this.random() < 0.04) text = this.any(["105", "x", ""]);
      keys = [...text].map((_, place) => text.slice(0, place + 1));
      if (!text || this.random() < 0.05) keys.push(...[...keys].reverse(), "");
    }
    return [...keys.map((value) => ({ do: "put", box, value })), { do: "blur" }];
  }

  /** A screen for each other kind of attack, or for each other ally. */
  elsewhere(state, action) {
    const parts = this.parts(state);
    if (action === "pick") {
      const others = (parts["camp 0"].buttons ?? []).filter(({ pressed }) => !pressed);
      const blast = { do: "compare", value: "blast" };
      return others.map((other) => boxes(this.after(state, other, blast), "main").distance);
    }
    const others = this.game.kinds.values.filter((kind) => !parts[`kind ${kind}`].aria.pressed);
    return others.map((value) => boxes(this.after(state, { do: action, value }), "0", "1"));
  }

  tap(actions) {
    const [tab] = this.tabs;
    const [before, saved, [first]] = [tab.state, copy(this.device.kept), actions];
    for (const action of actions) {
      freeze(tab.state);
      this.time += this.any([100, 3000, 3000]);
      tab.act({ ...action, time: this.time, chance: this.random() });
    }
    const { state } = tab;
    const isUndo = first.do === "undo";
    const saves = first.do.startsWith("keep") || (isUndo && !same(before.now.own, state.now.own));
    if ((before.now.scratch || state.now.scratch) && !saves) {
      this.demand(same(saved, this.device.kept), "a scratch table changed what is saved");
    }
    if (!isUndo && !same({ ...before.now, editing: 0 }, { ...state.now, editing: 0 })) {
      const undone = reduce(this.game, state, { do: "undo" });
      this.demand(same(undone.now, before.now), "Undo gives another state");
    }
    const isAlone = (action) => same(this.elsewhere(before, action), this.elsewhere(state, action));
    if (/^\d called_/.test(first.box)) {
      this.demand(isAlone("compare"), "a called number reached another kind");
    } else if (first.box === "main distance") {
      this.demand(isAlone("pick"), "a distance reached another character");
    }
  }

  openLink(query) {
    this.tabs[0] = new Tab(this.game, this.device);
    this.tap([{ do: "link", value: query }]);
  }

  step() {
    const { game, device, tabs } = this;
    const [parts, luck, fight] = [this.parts(), this.random(), new Fight(game, tabs[0].state.now)];
    let actions = [{ do: "something else" }];
    if (luck < 0.02) {
      const { now, past } = tabs[0].state;
      tabs[0] = new Tab(game, device, copy({ state: { now, past }, seen: tabs[0].seen }));
      this.demand(same(tabs[0].state.now, now), "a reload lost something");
    } else if (luck < 0.04) {
      tabs.reverse();
      tabs[0].sync();
      this.demand(same(this.own(tabs[0]), this.own(tabs[1])), "two tabs differ");
    } else if (luck < 0.05) {
      device.write(`edition:${game.game}`, this.any(["rank", "rating"]));
      tabs[0].sync();
    } else if (luck < 0.06 && parts.answered) {
      this.links.push(`?${queryOf(fight)}`);
      this.rosters.push(rosterOf(fight));
      this.openLink(this.links.at(-1));
      const shown = (each) => [each.headline, each.chance, each.verdict?.look];
      this.demand(same(shown(parts), shown(this.parts())), "a link gives another answer");
    } else if (luck < 0.075) this.openLink(this.any(this.links));
    else if (luck < 0.085) this.tap([{ do: "roster", value: this.any(this.rosters) }]);
    else {
      actions = luck < 0.55 ? this.typing(parts) : [this.anyButton(parts)];
      this.tap(actions);
    }
    return actions[0];
  }

  /** The names and numbers of all who are saved, in whatever order they were written. */
  own(tab) {
    const { characters } = tab.state.now.own;
    return characters.map(({ name, values, removed }) => [name, values, Boolean(removed)]);
  }

  /** All that a player can read, if need be by opening each sheet. */
  read() {
    const { state } = this.tabs[0];
    const parts = this.parts();
    const fight = new Fight(this.game, state.now);
    const sheets = ["0", "1"].map((value) => {
      if (parts[`edit ${value}`].aria.expanded) return boxes(parts, "sheet");
      const key = JSON.stringify(fight.seated[value].values);
      this.sheets[key] ??= boxes(this.after(state, { do: "edit", value }), "sheet");
      return this.sheets[key];
    });
    const tapped = {};
    for (const value of this.game.kinds.values) {
      const { now } = reduce(this.game, state, { do: "compare", value });
      const { entry } = new Fight(this.game, now).lookup();
      tapped[value] = entry ? `${entry.value} ${entry.detail}` : "";
    }
    const edition = this.device.read(`edition:${this.game.game}`);
    return { parts, sheets, tapped, edition, main: boxes(parts, "0", "1", "main") };
  }
}

globalThis.randomTaps = (data, seed, count) => {
  const table = new Table(data, seed);
  return Array.from({ length: count }, () => {
    const action = table.step();
    return { action, faults: table.faults.splice(0), ...table.read() };
  });
};

globalThis.screensOf = (data, queries, edition) => {
  const game = gameOf(data);
  return queries.map((value) => {
    const { state } = new Tab(game, newDevice({ [`edition:${game.game}`]: edition }));
    return new Screen(game, reduce(game, state, { do: "link", value })).parts;
  });
};

globalThis.everyEntry = (data) => {
  const walk = (nodes, node, way) =>
    "ask" in node
      ? node.branches.flatMap((next, at) => walk(nodes, nodes[next], { ...way, [node.ask]: at }))
      : [[way, node]];
  return [...gameOf(data).trees.values()].map(({ nodes }) => walk(nodes, nodes.at(-1), {}));
};
