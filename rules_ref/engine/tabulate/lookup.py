"""Looking a scene up in tables, as the page's script does."""

from collections.abc import Container
from typing import Any

from rules_ref.engine.tabulate.fields import spelled
from rules_ref.engine.tabulate.throws import ANSWER

#: Spelled values: a field's by its name, and a stage's by its path in brackets.
State = dict[str, str]
Node = dict[str, Any]


class Tables:
    """Fields go by their names in links, which outlast any change to the code."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.fields = {field["name"]: field for field in data["fields"]}
        self.stages = {f"[{stage['path']}]": stage for stage in data["stages"]}
        self.names: dict[str, str] = {stage["path"]: name for name, stage in self.stages.items()}
        self.names.update({field["path"]: name for name, field in self.fields.items()})
        #: The place of each value among a question's branches.
        self.places: dict[str, dict[str, int]] = {}
        for name, each in (self.fields | self.stages).items():
            values = each["values"] if name in self.fields else each["keys"]
            self.places[name] = {value: place for place, value in enumerate(values)}

    def descend(self, stage: str, state: State, stop_at: Container[str] = ()) -> Node | str:
        """A stage's entry, or the name of the first thing that it needs and the state lacks.

        It works out an earlier stage, unless that is one to `stop_at`.
        """
        nodes = self.stages[stage]["nodes"]
        node: Node = nodes[-1]
        while "ask" in node:
            name = self.names[node["ask"]]
            if name in state:
                branch = self.places[name][state[name]]
            elif name in self.fields or name in stop_at:
                return name
            else:
                earlier = self.descend(name, state, stop_at)
                if isinstance(earlier, str):
                    return earlier
                branch = earlier["result"]
            node = nodes[node["branches"][branch]]
        return node

    def key(self, stage: str, entry: Node) -> str:
        key: str = self.stages[stage]["keys"][entry["result"]]
        return key

    def answer(self, given: State) -> tuple[Node, State]:
        """The odds, and all that the rules read. A field that is not given has its default."""
        read: State = {}
        while True:
            found = self.descend(f"[{ANSWER}]", read)
            if not isinstance(found, str):
                return found, read
            read[found] = given.get(found, self.fields[found]["default"])


def from_format_1(data: dict[str, Any]) -> dict[str, Any]:
    """The first release's tables, in today's shape.

    They had no functions, but for stages that ask for a field which the page does not show.
    """
    calculator: dict[str, list[Any]] = {"fields": [], "stages": []}
    functions: dict[str, list[Any]] = {"fields": [], "stages": []}
    for field in data["fields"]:
        values = [spelled(value) for value in field["values"]]
        if field["path"] not in ("ui.me", "ui.die"):
            part = calculator if field["group"] else functions
            part["fields"].append({**field, "values": values, "default": spelled(field["default"])})
    unshown = [field["path"] for field in functions["fields"]]
    for stage in data["stages"]:
        nodes = []
        for node in stage["nodes"]:
            if isinstance(node, list):
                nodes.append({"ask": node[0], "branches": node[1]})
            else:
                nodes.append({**node, "result": stage["keys"].index(node["key"])})
        path = ANSWER if stage["path"] == "ui.odds" else stage["path"]
        keys = [spelled(key) for key in stage["keys"]]
        part = functions if nodes[-1].get("ask") in unshown else calculator
        part["stages"].append({**stage, "path": path, "keys": keys, "nodes": nodes})
    return {"calculator": calculator, "functions": functions}
