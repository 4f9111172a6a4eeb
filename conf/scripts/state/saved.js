// One browser tab: its state, kept in step with what the device has saved.

import { fillSeats, newTable } from "./characters.js";
import { FORMAT, tableFrom } from "./formats.js";
import { reduce } from "./reducer.js";
import { EDITION } from "./tables.js";

export class Tab {
  /**
   * @param {Game} game
   * @param {Device} device
   * @param {{state: State, seen: string}} [earlier] this tab before a reload
   */
  constructor(game, device, earlier) {
    this.game = game;
    this.device = device;
    /** Earlier formats have other names, which are read and never written. */
    this.names = { table: `table:${game.game}`, edition: `edition:${game.game}` };
    this.editions = game.fields.find(({ name }) => name === EDITION);
    this.canSave = true;
    /** What the device had when this tab last looked. */
    this.seen = earlier?.seen;
    const own = fillSeats(game, newTable());
    const now = { own, scratch: null, chosen: {}, die: "", refused: {}, problems: {}, editing: -1 };
    /** @type {State} */
    this.state = earlier?.state ?? { now, past: [] };
    this.sync();
  }

  get onDevice() {
    return JSON.stringify(Object.values(this.names).map(this.device.read));
  }

  sync() {
    if (this.seen === this.onDevice) return;
    const { game, device, names } = this;
    const text = device.read(names.table);
    const older = device.read(`roster:${game.game}`) ?? device.read(`fight:${game.game}`);
    const newest = text ?? older ?? device.readKey(`rules-ref:${game.game}`);
    /** @type {Values} */
    const problems = {};
    let own = newTable();
    try {
      if (newest) own = tableFrom(game, JSON.parse(newest), problems);
    } catch {
      problems["(saved)"] = "Your saved characters could not be read.";
    }
    // The next change writes over what could not be read.
    if (text && Object.keys(problems).length) device.write(`${names.table}:unread`, text);
    const edition = this.editions?.values.find((each) => each === device.read(names.edition));
    if (edition) own.settings[EDITION] = edition;
    const saved = { own: fillSeats(game, own), problems };
    this.state = reduce(game, this.state, { do: "sync", value: "", saved });
    this.shareEdition();
  }

  /** The book's other pages follow it. */
  shareEdition() {
    const usual = this.editions?.default;
    const edition = this.state.now.own.settings[EDITION] ?? usual;
    if (edition !== (this.device.read(this.names.edition) ?? usual) && usual) {
      this.device.write(this.names.edition, edition);
    }
    this.seen = this.onDevice;
  }

  /** @param {Action} action It starts from what the device has now, so two tabs lose nothing. */
  act(action) {
    this.sync();
    const before = JSON.stringify(this.state.now.own);
    this.state = reduce(this.game, this.state, action);
    const { own } = this.state.now;
    if (JSON.stringify(own) === before) return;
    this.canSave = this.device.write(this.names.table, JSON.stringify({ v: FORMAT, ...own }));
    this.shareEdition();
  }
}
