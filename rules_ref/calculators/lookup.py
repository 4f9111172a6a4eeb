"""Looking an attack up in the tables, as the page's script does."""

from typing import Any

from rules_ref.calculators.model import DIE, VERDICT

#: Values by path.
State = dict[str, Any]


class Tables:
    def __init__(self, data: dict[str, Any]) -> None:
        self.fields = {field["path"]: field for field in data["fields"]}
        self.stages = {stage["path"]: stage for stage in data["stages"]}
        self.defaults: State = {path: field["default"] for path, field in self.fields.items()}

    def knows(self, path: str) -> bool:
        return path in self.stages or path in self.fields

    def domain(self, path: str) -> list[Any]:
        values: list[Any] = (
            self.stages[path]["keys"] if path in self.stages else self.fields[path]["values"]
        )
        return values

    def descend(self, stage: str, state: State, node: Any = None) -> Any:
        """Go down a stage's tree as far as the state has answers."""
        nodes = self.stages[stage]["nodes"]
        node = nodes[-1] if node is None else node
        while isinstance(node, list) and node[0] in state:
            node = nodes[node[1][self.domain(node[0]).index(state[node[0]])]]
        return node

    def results(self, fields: State) -> dict[str, dict[str, Any]]:
        """Each stage's result. A field that is not given has its default."""
        state, results = {**self.defaults, **fields}, {}
        for path in self.stages:
            if path != VERDICT or state[DIE] is not None:
                results[path] = self.descend(path, state)
                state[path] = results[path]["key"]
        return results

    def asked(self, fields: State) -> set[str]:
        """The paths that the rules read for this attack."""
        results = self.results(fields)
        state = {**self.defaults, **fields, **{path: each["key"] for path, each in results.items()}}
        paths = {path for path in results if self.stages[path]["shown"]}
        for stage in (path for path in reversed(results) if path in paths):
            node = self.stages[stage]["nodes"][-1]
            while isinstance(node, list):
                paths.add(node[0])
                node = self.descend(stage, {node[0]: state[node[0]]}, node)
        return paths
