"""Making a rule set from a system's name, options and charts."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any

from workbench.baseball.modules import MODULES, Module
from workbench.baseball.rules import Rules, joined_options
from workbench.baseball.situation import Manager
from workbench.baseball.system import System, system_named
from workbench.errors import InputError, one_of, shown
from workbench.files.chart import Chart, Park
from workbench.files.disk import PathLike
from workbench.files.document import Document
from workbench.files.library import from_data, load, stock
from workbench.files.module_charts import SHARED
from workbench.files.tables import Flag, Table, Whole, validate


class Options(Table):
    """The options of every system."""

    innings: Annotated[int, Whole(1, 30)] = 9
    #: The lead that ends a game early, from `mercy_inning` on. 0 is no such rule.
    mercy: Annotated[int, Whole(0, 30)] = 0
    mercy_inning: Annotated[int, Whole(1, 30)] = 5
    #: Each extra half inning starts with the last batter on second.
    extra_runner: Flag = False
    #: False makes the pitcher bat, even for a team that names a designated hitter.
    designated_hitter: Flag = True
    #: The default manager uses the bench and the bullpen.
    substitutions: Flag = True
    #: Managers can see the score and the inning.
    plays_to_score: Flag = True
    #: A game deals its decks of cards without replacement. False makes every draw independent.
    deck: Flag = False


def rules(
    system: str = "fourth_street",
    *,
    running: str | None = None,
    stealing: str | None = None,
    park: Park | PathLike | None = None,
    charts: Iterable[Chart | PathLike] = (),
    manager: Manager | None = None,
    **options: Any,
) -> Rules:
    """A system's rules. `running` and `stealing` name modules that take over those parts of the game.

    `charts` replace the bundled ones, and other arguments are options, of the system or of a module.
    """
    found = system_named(system)
    parts = _module(found, "running", running), _module(found, "stealing", stealing)
    modules = [module for module in dict.fromkeys(parts) if module] + [SHARED] * bool(parts[0])
    if manager is not None and not callable(manager):
        raise InputError(f"manager: {shown(manager)} is not a function of (question, situation).")
    chosen = {name: stock(found.name, f"charts/{name}") for name in found.charts}
    chosen |= {f"{each.name}/{name}": stock(each.name, f"charts/{name}") for each in modules for name in each.charts}
    for each in charts if isinstance(charts, Iterable) and not isinstance(charts, str | Document) else [charts]:
        chart = _opened(each, Chart, found, *modules)
        chosen[chart.chart if chart.system == found.name else f"{chart.system}/{chart.chart}"] = chart
    model = joined_options(found.options or Options, *(module.options for module in modules if module.options))
    checked = validate(model, options, f"The rules of {found.name}")
    return Rules(found, checked, chosen, None if park is None else _opened(park, Park, found), manager, *parts)


def _module(host: System, part: str, name: object) -> Module | None:
    """None if the host keeps that part."""
    offered = {each: module for each, module in MODULES.items() if part in module.parts}
    module = None if name is None else offered.get(one_of(part, name, [host.name, *offered]))
    if module and part == "stealing" and not (host.takes_modules or type(host).call is System.call):
        raise InputError(
            f"{part}: {host.name} has its own `call`, which does not hand over to {module.name}. "
            "See workbench.baseball.modules for what a host does."
        )
    return module


def changed(chosen: Rules, **options: Any) -> Rules:
    """The same rules with other values for some options."""
    data = rules_to_data(chosen)
    return replace(rules_from_data({**data, "options": data["options"] | options}, "rules"), manager=chosen.manager)


def with_module(chosen: Rules, part: str, name: str | None) -> Rules:
    """The same rules with another "running" or "stealing" module. One that leaves takes its options and charts."""
    data: dict[str, Any] = rules_to_data(chosen) | {part: name}
    fresh = rules(data["system"], running=data.get("running"), stealing=data.get("stealing"))
    owners = {chart.system for chart in fresh.charts.values()}
    data["options"] = {key: value for key, value in data["options"].items() if hasattr(fresh.options, key)}
    data["charts"] = [chart.to_dict() for chart in chosen.charts.values() if chart.system in owners]
    return replace(rules_from_data(data, "rules"), manager=chosen.manager)


def rules_to_data(chosen: Rules) -> dict[str, Any]:
    """A rule set as plain data, with any chart that is not the bundled one. A manager is code, and is left out."""
    charts = [each.to_dict() for each in chosen.charts.values() if each != stock(each.system, f"charts/{each.chart}")]
    park = chosen.park and chosen.park.to_dict()
    data = {"system": chosen.system.name, "options": chosen.options.model_dump(), "charts": charts, "park": park}
    return data | {part: module.name for part, module in chosen.parts.items()}


def rules_from_data(data: Mapping[str, Any], origin: str) -> Rules:
    charts = [from_data(chart, origin) for chart in data["charts"]]
    park = data["park"] and from_data(data["park"], origin)
    parts = {part: data.get(part) for part in ("running", "stealing")}
    return rules(data["system"], charts=charts, park=park, **parts, **data["options"])


def _opened(source: Any, kind: type[Document], *makers: System | Module) -> Any:
    document = source if isinstance(source, Document) else load(source)
    names = [maker.name for maker in makers]
    if not isinstance(document, kind) or document.system not in names:
        raise InputError(f"{shown(document)} is not a {kind.__name__.lower()} for {' or '.join(names)}.")
    return document


@lru_cache(maxsize=32)
def _by_the_book(system: System) -> Rules:
    return rules(system.name)


def rules_for(given: object, *documents: Document) -> Rules:
    """The rules to use with these cards or teams, which must all be for one system."""
    chosen = _by_the_book(system_named(documents[0].system)) if given is None else given
    if not isinstance(chosen, Rules):
        raise InputError(f"rules: {shown(given)} is not a rule set. Make one with workbench.rules.")
    for document in documents:
        if document.system != chosen.system.name:
            raise InputError(f"{document.origin}: {document.name} is for {document.system}, not {chosen.system.name}.")
    return chosen


def park_for(chosen: Rules, home_park: Park | None = None, given: Any = None) -> Any:
    """The park that was asked for, or else the rules', the home team's or the average one."""
    if given is not None:
        return _opened(given, Park, chosen.system)
    return chosen.park or home_park or stock(chosen.system.name, "average_park")
