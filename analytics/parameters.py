"""Typed, bounded parameters, and the text in which people type them in forms and files."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator

from analytics import formatting
from analytics.probability.numbers import read_count, read_number, tidy, write_number


class Parameters(BaseModel):
    """The inputs of a calculator. Declare them with `count`, `number`, `probability`, `choice`, `flag`, `text`, `rows`.

    A rule across fields is a model validator that raises `ValueError`, or `ParameterError` to name the field.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @field_validator("*", mode="before")
    @classmethod
    def _is_not_a_truth_value(cls, value: Any, info: ValidationInfo) -> Any:
        """Refuse True and False, which Pydantic would otherwise read as 1 and 0."""
        if isinstance(value, bool) and describe(cls)[info.field_name or ""].field_type is not FieldType.FLAG:
            raise ValueError(f"{value} is not a number or text.")
        return value

    @classmethod
    def without_signs(cls, typed: Mapping[str, Any]) -> Mapping[str, Any]:
        """The typed text, less any sign that a field may carry only because of what another one holds."""
        return typed

    def facts(self) -> list[str]:
        """The fields that a form must not leave blank, though a program or a file may rely on their defaults."""
        counts = (name for name, parameter in describe(type(self)).items() if parameter.field_type is FieldType.COUNT)
        return [name for name in counts if getattr(self, name) is not None]

    def phrases(self) -> dict[str, str]:
        """Further placeholders for a question's wording, worked out from the fields."""
        return {}


P = TypeVar("P", bound=Parameters)


class ParameterError(ValueError):
    """A fault in the parameters, as one sentence, with the parameter that it is about if there is just one."""

    def __init__(self, message: str, name: str | None = None) -> None:
        super().__init__(message)
        self.name = name


class FieldType(StrEnum):
    COUNT = "count"
    NUMBER = "number"
    PERCENT = "percent"
    CHOICE = "choice"
    FLAG = "flag"
    TEXT = "text"
    ROWS = "rows"


@dataclass(frozen=True)
class Parameter:
    """One field, described for whoever builds a form or reads a file."""

    field_type: FieldType
    label: str
    help: str
    default: Any = ...
    choices: tuple[tuple[str, str], ...] = ()
    row: type[Parameters] | None = None
    most_rows: int = 0
    # Papers give such a percentage as 0.8 as often as 80%, so a bare number up to 1 is in doubt.
    usually_high: bool = False
    # See `extra`.
    is_extra: bool = False

    @property
    def required(self) -> bool:
        return self.default is ...

    def read(self, typed: Any, *, bare_percent: bool) -> Any:
        if self.row:
            if not isinstance(typed, list) or not all(isinstance(row, Mapping) for row in typed):
                raise ValueError(f"Give a list of rows, each with {', '.join(describe(self.row))}.")
            return [_read_row(self.row, row, position, bare_percent) for position, row in enumerate(typed, 1)]
        if not isinstance(typed, str):
            raise ValueError("Give a single value.")
        match self.field_type:
            case FieldType.COUNT:
                return read_count(typed)
            case FieldType.NUMBER:
                return float(read_number(typed))
            case FieldType.PERCENT:
                return self._read_percent(typed, bare_percent)
            case FieldType.CHOICE:
                return tidy(typed)
            case FieldType.FLAG:
                return _read_flag(typed)
        return typed.strip()

    def _read_percent(self, typed: str, bare_percent: bool) -> float:
        value = read_number(typed, percent=True)
        is_bare = value and not any(sign in "%/" or sign.isalpha() for sign in typed)
        if is_bare and not bare_percent:
            raise ValueError(f"Write it with a percent sign, such as 4%, so that {typed} cannot be misread.")
        if is_bare and self.usually_high and 0 < value <= 1:
            high, low = write_number(float(value), 100), write_number(float(value))
            raise ValueError(f"“{typed}” could mean {high}% or {low}%. Type the one you mean, with its percent sign.")
        return float(value / 100)

    def write(self, value: Any, *, bare_percent: bool) -> Any:
        if self.row:
            return [write(self.row, row, bare_percent=bare_percent) for row in value]
        if self.field_type is FieldType.PERCENT:
            in_doubt = self.usually_high and 0 < value <= 0.01
            return write_number(value, 100) + ("" if bare_percent and not in_doubt else "%")
        if self.field_type is FieldType.FLAG:
            return "true" if value else "false"
        return write_number(value) if self.field_type is FieldType.NUMBER else str(value)

    def show(self, value: Any) -> str:
        if self.field_type is FieldType.PERCENT:
            return formatting.with_percent_sign(formatting.number(100 * value, 6))
        if self.field_type in (FieldType.COUNT, FieldType.NUMBER):
            return formatting.number(value, 6)
        return dict(self.choices).get(value, value)


def _read_flag(typed: str) -> bool:
    if (word := typed.strip().lower()) not in ("true", "false", "yes", "no"):
        raise ValueError("Write true or false.")
    return word in ("true", "yes")


def _field(parameter: Parameter, **bounds: Any) -> Any:
    field = Field(parameter.default, **bounds)
    field.metadata.append(parameter)
    return field


def count(label: str, help: str = "", *, default: Any = ..., ge: int = 0, le: int) -> Any:
    return _field(Parameter(FieldType.COUNT, label, help, default), ge=ge, le=le)


def number(label: str, help: str = "", *, default: Any = ..., **bounds: float) -> Any:
    return _field(Parameter(FieldType.NUMBER, label, help, default), **bounds)


def probability(label: str, help: str = "", *, default: Any = ..., usually_high: bool = False, **bounds: float) -> Any:
    parameter = Parameter(FieldType.PERCENT, label, help, default, usually_high=usually_high)
    return _field(parameter, **({"ge": 0, "le": 1} | bounds))


def choice(label: str, choices: Mapping[str, str], help: str = "", *, default: Any = ...) -> Any:
    """Declare a choice, for a field annotated with a `Literal` of the keys of `choices`."""
    return _field(Parameter(FieldType.CHOICE, label, help, default, choices=tuple(choices.items())))


def flag(label: str, help: str = "") -> Any:
    return _field(Parameter(FieldType.FLAG, label, help, False))


def text(label: str, help: str = "", *, default: Any = "", max_length: int = 60) -> Any:
    return _field(Parameter(FieldType.TEXT, label, help, default), max_length=max_length)


def rows(label: str, row: type[Parameters], help: str = "", *, min_length: int = 1, max_length: int) -> Any:
    """Declare a list of rows, for a field annotated `tuple[Row, ...]`."""
    parameter = Parameter(FieldType.ROWS, label, help, row=row, most_rows=max_length)
    return _field(parameter, min_length=min_length, max_length=max_length)


def extra(field: Any) -> Any:
    """Mark a declared field as one that few need. Forms fold it away, and it is stored only when it is used."""
    field.metadata[-1] = replace(field.metadata[-1], is_extra=True)
    return field


def extras_used(model: type[Parameters], values: Mapping[str, Any]) -> list[str]:
    """Name the extra fields whose values are not their defaults."""
    described = describe(model).items()
    return [name for name, each in described if each.is_extra and values.get(name, each.default) != each.default]


def to_store(checked: Parameters) -> dict[str, Any]:
    """Give the values, without the extras that are not used."""
    values, described = checked.model_dump(), describe(type(checked))
    used = extras_used(type(checked), values)
    return {name: value for name, value in values.items() if name in used or not described[name].is_extra}


@cache
def describe(model: type[Parameters]) -> dict[str, Parameter]:
    return {
        name: next(item for item in field.metadata if isinstance(item, Parameter))
        for name, field in model.model_fields.items()
    }


def validate(model: type[P], values: Mapping[str, Any]) -> P:
    try:
        return model.model_validate(dict(values))
    except ValidationError as error:
        problems = sorted(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        raise _explain(model, problems[0]["loc"], problems[0]) from None


def read(model: type[Parameters], typed: Mapping[str, Any], *, bare_percent: bool = False) -> dict[str, Any]:
    """Turn typed text into checked Python values, with defaults for blanks.

    `bare_percent` lets `4` mean 4%, for forms that print the sign beside the field.
    """
    return validate(model, _read_fields(model, typed, bare_percent)).model_dump(mode="json")


def write(model: type[Parameters], values: Mapping[str, Any], *, bare_percent: bool = False) -> dict[str, Any]:
    """Turn Python values into the text that `read` takes."""
    return {
        name: parameter.write(values[name], bare_percent=bare_percent)
        for name, parameter in describe(model).items()
        if values.get(name) not in (None, "")
    }


def placeholders(parameters: Parameters, prefix: str = "") -> dict[str, str]:
    """What `{name}` stands for in a question's wording. A cell of a list of rows is `{trials.1.n_a}`."""
    shown: dict[str, str] = {}
    for name, parameter in describe(type(parameters)).items():
        value = getattr(parameters, name)
        if parameter.row:
            for position, row in enumerate(value, 1):
                shown |= placeholders(row, f"{name}.{position}.")
        elif value is not None:
            shown[prefix + name] = parameter.show(value)
    return shown | {prefix + name: phrase for name, phrase in parameters.phrases().items()}


def stated_inputs(parameters: Parameters) -> tuple[tuple[str, str], ...]:
    """The label and value of each parameter that a result depends on. Rows are written one after another."""
    inputs = []
    for name, parameter in describe(type(parameters)).items():
        value = getattr(parameters, name)
        if parameter.row and value:
            headings = ", ".join(label for label, _cell in stated_inputs(value[0]))
            rows = (", ".join(cell for _label, cell in stated_inputs(row)) for row in value)
            inputs.append((f"{parameter.label} ({headings})", " / ".join(rows)))
        elif value not in (None, ()) and parameter.field_type is not FieldType.TEXT:
            inputs.append((parameter.label, parameter.show(value)))
    return tuple(inputs)


def _read_fields(model: type[Parameters], typed: Mapping[str, Any], bare_percent: bool) -> dict[str, Any]:
    values = {}
    for name, entry in model.without_signs(typed).items():
        parameter = describe(model).get(name)
        if parameter is None:
            raise _unknown(model, name)
        if entry is None or (isinstance(entry, str) and not entry.strip()):
            continue
        try:
            values[name] = parameter.read(entry, bare_percent=bare_percent)
        except ValueError as error:
            raise ParameterError(f"{parameter.label}: {error}", name) from None
    return values


def _read_row(model: type[Parameters], typed: Mapping[str, Any], position: int, bare_percent: bool) -> dict[str, Any]:
    try:
        return _read_fields(model, typed, bare_percent)
    except ValueError as error:
        raise ValueError(f"row {position}, {error}") from None


def _unknown(model: type[Parameters], name: str) -> ParameterError:
    return ParameterError(f"“{name}” is not known here. Use: {', '.join(describe(model)) or 'nothing'}.", name)


_BOUNDS = {"ge": "at least", "gt": "above", "le": "at most", "lt": "below"}
_EXPECTED = {FieldType.COUNT: "a whole number", FieldType.TEXT: "text", FieldType.ROWS: "a list of rows"}


def _explain(model: type[Parameters], location: tuple[int | str, ...], problem: Mapping[str, Any]) -> ParameterError:
    context = problem.get("ctx", {})
    if not location:
        cause = context.get("error", "Give each value by name.")
        return ParameterError(str(cause), getattr(cause, "name", None))
    name = str(location[0])
    parameter = describe(model).get(name)
    if parameter is None:
        return _unknown(model, name)
    if parameter.row and len(location) > 1:
        inner = _explain(parameter.row, location[2:], problem)
        return ParameterError(f"{parameter.label}, row {int(location[1]) + 1}: {inner}", name)
    if "error" in context:
        return ParameterError(str(context["error"]), name)
    return ParameterError(f"“{parameter.label}” {_requirement(parameter, problem['type'], context)}.", name)


def _requirement(parameter: Parameter, problem: str, context: Mapping[str, Any]) -> str:
    things = "rows" if parameter.row else "characters"
    if problem == "missing":
        return "is needed"
    if bound := next((bound for bound in _BOUNDS if bound in context), None):
        return f"must be {_BOUNDS[bound]} {parameter.show(context[bound])}"
    if "min_length" in context:
        return f"needs {context['min_length']} or more {things}"
    if "max_length" in context:
        return f"can hold at most {context['max_length']} {things}"
    if parameter.choices:
        return f"must be one of: {', '.join(dict(parameter.choices))}"
    return f"must be {_EXPECTED.get(parameter.field_type, 'a number')}"
