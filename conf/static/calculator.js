// A calculator's form: it passes taps on to the fight, and has its parts show the result.

/** A second tap on Add or Duplicate within so many milliseconds is the same tap. */
const DOUBLE_TAP = 500;

class Calculator {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    /** @type {CalculatorData} */
    this.data = JSON.parse(partOf(form, "script").textContent);
    this.saved = new Saved(this.data);
    this.fight = new Fight(this.saved);
    this.roster = new Roster(form, this.fight, () => this.changed());
    this.results = new Results(form, this.fight);
    /** When a character was added, if nothing else has happened since. */
    this.addedAt = -Infinity;
    // Names are in data-name, as a real `name` such as "hidden" would hide the form's own property.
    this.controls = partsOf(form, "[data-name]").map((element) => {
      const [field] = this.data.fields.filter(({ name }) => name === element.dataset.name);
      return new Control(element, field, (value) => {
        this.fight.put(field, value);
        this.changed();
      });
    });
    const die = { ...this.data.fields[0], values: this.data.totals, required: true };
    this.die = new Control(partOf(form, ".throw input"), die, (value) => {
      this.fight.die = this.die.refused ? "" : value;
      this.changed();
    });
    this.listen();
    this.open();
    this.show();
    form.hidden = false;
    this.openRoster();
  }

  listen() {
    const { form } = this;
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("button");
      if (button) this.press(button);
    });
    for (const { element } of [this.die, ...this.controls]) {
      element.addEventListener("blur", () => element.value && this.show());
    }
    const chooser = partOf(form, "[type=file]");
    chooser?.addEventListener("change", async () => {
      for (const file of chooser.files ?? []) offerRoster(await file.text(), this.fight);
      chooser.value = "";
      this.changed();
    });
    addEventListener("hashchange", () => this.openRoster());
    device.watch(this.saved.name, () => {
      this.saved.reread();
      this.show();
    });
    editions.watch(this.data.game, () => this.show());
    // A phone's keyboard pushes the top of the page out of sight, and the answer must follow.
    for (const event of ["scroll", "resize"]) {
      visualViewport?.addEventListener(event, () => {
        const isZoomed = (visualViewport?.scale ?? 1) > 1.01;
        form.style.setProperty("--unseen", `${isZoomed ? 0 : visualViewport?.offsetTop}px`);
      });
    }
  }

  open() {
    const { fight, saved } = this;
    const earlier = history.state?.[saved.name];
    /** @type {Set<string>} */
    const problems = new Set();
    const link = !earlier && readLink(this.data, problems);
    if (earlier) fight.now = earlier;
    if (!link) return;
    fight.open(link);
    // A whole link leaves out what is at its default. Only what its own roll needs is taken so.
    for (const field of problems.size ? [] : this.results.lookup().missing) {
      fight.put(field, field.default);
    }
    fight.die = link.values[DIE] ?? "";
    for (const problem of problems) saved.problems.add(problem);
  }

  openRoster() {
    const text = new URLSearchParams(location.hash.slice(1)).get(this.data.game);
    if (!text) return;
    offerRoster(text, this.fight);
    this.show();
    this.keepMoment(location.pathname);
  }

  /** @param {HTMLButtonElement} button */
  press(button) {
    const { do: action = "", ...rest } = button.dataset;
    if ("shares" in rest) return this.share(action);
    const adds = ["add", "duplicate"].includes(action);
    if (adds && performance.now() - this.addedAt < DOUBLE_TAP) return;
    const top = button.getBoundingClientRect().top;
    if (!["roll", "done"].includes(action)) {
      for (const control of this.controls) control.refused = false;
    }
    this.die.refused = false;
    this.act(action, button.value);
    this.changed();
    if (adds) this.addedAt = performance.now();
    // The working above may have grown, and the button must stay under the finger.
    const moved = button.offsetParent ? button.getBoundingClientRect().top - top : 0;
    scrollBy({ top: moved, behavior: "instant" });
    if (action === "roll") partOf(this.form, ".verdict").scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {string} action
   * @param {string} value the button's: a character's id, a side, a camp or a compared value
   */
  act(action, value) {
    const { fight, roster } = this;
    const open = fight.find(roster.editing);
    /** @param {string} id */
    const seatAndEdit = (id) => {
      fight.pick(id);
      roster.edit(id);
    };
    if (action === "roll") this.roll();
    else if (action === "next") fight.nextRoll();
    else if (action === "compare") fight.compare(value);
    else if (action === "swap") fight.swap();
    else if (action === "pick") fight.pick(value);
    else if (action === "leave") fight.resume();
    else if (action === "keep") fight.admit(fight.guests.filter(({ id }) => id === value));
    else if (action === "done") roster.finish();
    else if (action === "edit") roster.edit(fight.on(value) === open ? "" : fight.on(value).id);
    else if (action === "add") {
      const camp = Number(value);
      seatAndEdit(fight.add({ name: camp ? "Foe 1" : "Ally 1", camp, values: {} }));
    } else if (action === "duplicate" && open) {
      const id = fight.add(open);
      fight.now.usual[id] = fight.now.usual[open.id];
      seatAndEdit(id);
    } else if (action === "move" && open) {
      roster.change({ camp: 1 - open.camp });
      fight.pick(open.id);
    } else if (action === "remove" && open) {
      roster.change({ removed: true });
      fight.nextRoll();
      partOf(this.form, "summary").focus({ preventScroll: true });
      if (!isBlank(open)) toast(`${open.name} can be brought back, under “Share and restore”.`);
    } else if (action === "restore") {
      fight.edit(value, (character) => delete character.removed);
      fight.pick(value);
    }
    if (!fight.now.seats.includes(roster.editing)) roster.editing = "";
  }

  roll() {
    const { throws = [], weights = [] } = this.results.lookup("(dice)").entry ?? {};
    let left = Math.random() * weights.reduce((sum, weight) => sum + weight, 0);
    this.fight.die = throws[weights.findIndex((weight) => (left -= weight) < 0)];
  }

  /** @param {string} what */
  share(what) {
    const { game } = this.data;
    const roster = rosterText(this.saved);
    if (what === "file") {
      const link = document.createElement("a");
      link.href = URL.createObjectURL(new Blob([roster], { type: "application/json" }));
      link.download = `${game}-roster.json`;
      return link.click();
    }
    // What follows the # is never sent to the server.
    const ofRoster = `${location.pathname}#${new URLSearchParams({ [game]: roster })}`;
    const address = what === "roster" ? ofRoster : linkTo(this.data, this.fight);
    this.keepMoment(address);
    copyLink(new URL(address, location.href).href);
  }

  /** A link stays in the address only until something changes, so a bookmark never goes stale. */
  changed() {
    this.addedAt = -Infinity;
    this.show();
    this.keepMoment(location.pathname);
  }

  /** @param {string} address */
  keepMoment(address) {
    try {
      history.replaceState({ ...history.state, [this.saved.name]: this.fight.now }, "", address);
    } catch {
      // Safari limits how often this may be done. Only a reload would notice.
    }
  }

  show() {
    const { form, fight, results, roster } = this;
    const answer = results.lookup();
    const refused = [...this.controls, ...roster.controls].find((control) => control.refused);
    const rows = results.showRows(answer, Boolean(refused));
    const wanted = this.showControls(answer, [answer, ...rows]);
    let instead = answer.missing.length ? results.asking(answer, wanted) : undefined;
    if (refused) {
      const isOnSheet = roster.controls.includes(refused);
      const owner = isOnSheet ? fight.find(roster.editing) : fight.ownerOf(refused.field);
      const value = `${owner ? possessive(owner.name) : ""} ${refused.field.label}`.trim();
      instead = { value, detail: refused.advice };
    }
    results.showAnswer(answer, instead);
    this.die.show(fight.die);
    results.showThrow(
      instead ? undefined : answer.entry,
      this.die.refused && !this.die.isUnfinished,
    );
    if (this.data.sides.length) roster.show(answer);
    partOf(form, "[data-do=link]").disabled = Boolean(instead);
    partOf(form, ".visit").hidden = !fight.now.visit;
    setText(partOf(form, ".notice"), [...this.saved.problems].join(" "));
  }

  /**
   * A control is shown while it can matter. Of a character's, only the foremost are.
   * @param {Lookup} answer
   * @param {Lookup[]} lookups all that are on the page
   * @returns {Field[]} those that are shown, and must be filled in
   */
  showControls(answer, lookups) {
    const { values, foremost, missing } = answer;
    const ticks = this.controls.filter((each) => each.isTick && each.field.belongsTo === "roll");
    // One tick can make another idle, which must not come and go under the finger.
    const extremes = [true, false].flatMap((isOn) => {
      const all = ticks.map(({ field, empty }) => [field.name, isOn ? String(1 - +empty) : empty]);
      return lookups.map((each) => each.with(Object.fromEntries(all)));
    });
    const wanted = [];
    const notes = [];
    for (const control of this.controls) {
      const { field, label, element } = control;
      const stage = this.data.stages.find(({ called }) => called === field.path);
      const isGiven = values[field.name] !== control.empty;
      let isShown = field.belongsTo === "table" || lookups.some(({ read }) => read.has(field.path));
      if (field.belongsTo === "character") {
        isShown =
          foremost.has(stage?.path ?? "") || (foremost.has(field.path) && (isGiven || !stage));
      } else if (ticks.includes(control) && !lookups.some((each) => each.dependsOn(field))) {
        isShown = extremes.some((each) => each.dependsOn(field));
        if (isShown && isGiven) notes.push(`“${field.label}” adds nothing to what else is ticked.`);
      }
      const result = stage && this.results.lookup(stage.path).result;
      const isWanted = isShown && (stage ? result === undefined : missing.includes(field));
      control.show(values[field.name], isWanted ? "?" : result);
      label.hidden = !(isShown || control.refused || element === document.activeElement);
      label.classList.toggle("wanted", isWanted);
      if (isWanted) wanted.push(field);
    }
    for (const group of partsOf(this.form, ".group")) {
      group.hidden = !group.querySelector("label:not([hidden])");
    }
    setText(partOf(this.form, ".circumstances .note"), notes.join(" "));
    return wanted;
  }
}

for (const form of document.querySelectorAll("form")) {
  if (form.matches(".calculator")) new Calculator(form);
}
