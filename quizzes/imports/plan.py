"""From a file to the responses that it would add to a round. Nothing here writes to the database."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import orjson
from django.utils.translation import gettext as _

from quizzes.actions.imports import why_not_importing
from quizzes.errors import Refused
from quizzes.imports import checks
from quizzes.imports.choices import KEEP, SKIP, Choices, Problem
from quizzes.imports.fields import Field, FieldReader
from quizzes.imports.groups import GroupFinder, read_groups
from quizzes.imports.headings import Names
from quizzes.imports.matching import Matcher
from quizzes.imports.records import Record, make_records
from quizzes.imports.repeats import find_repeats
from quizzes.imports.rows import RowFilter, left_out_note
from quizzes.imports.sheet import lay_out, listed
from quizzes.imports.source import table_of_responses
from quizzes.imports.tables import Row, Table
from quizzes.imports.targets import IGNORE, Targets
from quizzes.imports.text import Spelling, spelling_of
from quizzes.imports.vocabulary import NO, identifies, squash
from quizzes.models import Round
from quizzes.paper import Paper, paper_of


@dataclass
class Plan:
    """It can be carried out once it has no `problems`. `notes` say what was left out, and why."""

    paper: Paper
    file_name: str
    sheets: Sequence[str]
    matcher: Matcher
    fields: list[Field] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    simulated: bool = False
    spelling: Spelling | None = None
    # How many rows are marked as unfinished, and how many seem to be in the round already.
    unfinished: int = 0
    repeated: int = 0

    @property
    def obstacles(self) -> list[str]:
        """The problems that agreeing to the preview does not settle."""
        return [problem.message for problem in self.problems if not problem.needs_only_consent]

    @property
    def group_sizes(self) -> Counter[str | None]:
        return Counter(record.group for record in self.records)

    @property
    def new_groups(self) -> list[str]:
        known = {group.label for group in self.paper.groups}
        return sorted(label for label in self.group_sizes if label and label not in known)

    @property
    def digest(self) -> str:
        """Equal for two plans only if they would add the same responses to a round in the same state."""
        records = [(record.group, record.answers, *record.person) for record in self.records]
        return hashlib.sha256(orjson.dumps([self.paper.round.revision, records])).hexdigest()


def make_plan(round: Round, content: bytes, name: str, choices: Choices) -> Plan:
    """Raises `Refused` for a file that no choice could make readable."""
    paper = paper_of(round)
    if reason := why_not_importing(paper.round):
        raise Refused(reason)
    names, targets = Names(paper.questions), Targets(paper)
    if unknown := [code for code in (*choices.ways, *choices.values, *choices.absent) if code not in targets.by_code]:
        message = _("The quiz has no “%(code)s”. It has: %(codes)s.")
        raise Refused(message % {"code": unknown[0], "codes": listed(list(targets.by_code)[1:], 40)})
    labels = {squash(option.label) for question in paper.questions for option in question.kind.options}
    table = table_of_responses(content, name, names, choices)
    sheet = lay_out(table.rows, names.is_heading, labels, choices.header_row)
    plan = Plan(paper, name, table.sheets, Matcher(sheet, targets, names, choices.columns))
    if len(table.sheets) > 1 and not plan.matcher.is_our_export:
        message = _("Only the sheet “%(sheet)s” is read. The workbook has: %(sheets)s.")
        plan.notes.append(message % {"sheet": table.sheet, "sheets": listed(table.sheets)})
    if len(sheet.above) > 1:
        plan.notes.append(_("Rows up to %(row)d are read as a title or headings.") % {"row": sheet.above[-1].number})
    rows = _responses(plan, choices)
    plan.problems += [
        *checks.shape_problems(plan.matcher, rows, choices),
        *checks.column_problems(plan.matcher, choices),
    ]
    if not plan.obstacles:
        _read(plan, rows, choices)
    _note_columns(plan, choices)
    _question_spelling(plan, table, choices)
    return plan


def _question_spelling(plan: Plan, table: Table, choices: Choices) -> None:
    """Cells that matched the quiz were read rightly. Others, and text that is kept as written, may not be."""
    unread = any(not problem.option.startswith("--repeats") for problem in plan.problems)
    texts = (cell for row in table.rows for cell in row.cells) if unread else _kept_as_written(plan)
    plan.spelling = spelling_of(texts, table.code_page)
    if plan.spelling and not choices.encoding:
        plan.problems.insert(0, Problem(plan.spelling.doubt, plan.spelling.option, needs_only_consent=True))


def _kept_as_written(plan: Plan) -> Iterator[str]:
    yield from plan.new_groups
    for record in plan.records:
        yield from (record.person.name, record.person.email)
        yield from (answer for answer in record.answers.values() if isinstance(answer, str))


def _responses(plan: Plan, choices: Choices) -> list[Row]:
    matches = plan.matcher.matches
    used = [column for column, match in matches.items() if match.target.part != IGNORE]
    kept = RowFilter(plan.matcher.sheet, [column for column in used if matches[column].target.question], used)
    kept.apply(keep_unfinished=choices.unfinished)
    plan.notes += kept.notes
    plan.unfinished = kept.unfinished
    marks = [column for column in plan.matcher.sheet.headed("simulated") if column not in used]
    plan.simulated = any(squash(cell) not in NO for column in marks for cell, _count in column.commonest)
    return kept.rows


def _read(plan: Plan, rows: list[Row], choices: Choices) -> None:
    plan.fields = FieldReader(plan.matcher, rows, choices).read() if rows else []
    if unreadable := list(filter(None, (field.problem(rows) for field in plan.fields))):
        plan.problems += unreadable
        return
    records = make_records(plan.matcher, rows, plan.fields, _default_group(plan.paper, choices))
    headed = min(row.length for row in plan.matcher.sheet.header)
    if short := [record.row.number for record in records if record.answers and record.row.length < headed]:
        plan.notes.append(
            _("These rows end early, and are blank from there on: %(rows)s.") % {"rows": listed(short, 5)}
        )
    if blank := [record.row for record in records if not record.answers]:
        plan.notes.append(left_out_note(_("as holding no answer"), blank))
    plan.records = [record for record in records if record.answers]
    if plan.records:
        _settle_repeats(plan, choices)
    else:
        message = " ".join([_("The file has no response to import."), *plan.notes])
        plan.problems.append(Problem(message, "--unfinished" if plan.unfinished and not choices.unfinished else ""))
    people = Counter(record.person.key for record in plan.records if record.person.key)
    if twice := [record.row.number for record in plan.records if people[record.person.key] > 1]:
        plan.notes.append(
            _("Some people have more than one row, and each is kept: %(rows)s.") % {"rows": listed(twice)}
        )


def _default_group(paper: Paper, choices: Choices) -> str | None:
    finder = GroupFinder(paper)
    if not choices.group:
        return finder.labels[0] if len(finder.labels) == 1 else None
    reading = read_groups(paper, [choices.group], {}, add=choices.add_groups)
    if reading.faults:
        raise Refused(reading.faults[choices.group])
    return reading.meanings[choices.group]


def _settle_repeats(plan: Plan, choices: Choices) -> None:
    repeats = find_repeats(plan.paper, plan.records, exported_here=plan.matcher.is_our_export)
    plan.repeated = len(repeats.likely)
    counts = {"repeated": plan.repeated, "rows": len(plan.records)}
    if repeats.alike:
        message = _("Rows with the same answers as a response already in the round, perhaps by chance: %(count)d.")
        plan.notes.append(message % {"count": len(repeats.alike)})
    if not repeats.likely or choices.repeats == KEEP:
        return
    if plan.repeated == len(plan.records):
        message = _("Every response in this file is in the round already, so importing it would count them twice.")
        plan.problems.append(Problem(message, f"--repeats {KEEP}, if these really are other people"))
    elif choices.repeats == SKIP:
        repeated = [record.row for record in plan.records if record.row.number in repeats.likely]
        plan.notes.append(left_out_note(_("as being in the round already"), repeated))
        plan.records = [record for record in plan.records if record.row.number not in repeats.likely]
    else:
        message = _(
            "Of the %(rows)d responses in this file, the round seems to have %(repeated)d already. "
            "Only answers are compared, and on a short quiz other people often give the same ones."
        )
        option = f"--repeats {SKIP} if the file repeats earlier rows, or --repeats {KEEP} if these are other people"
        plan.problems.append(Problem(message % counts, option))


def _note_columns(plan: Plan, choices: Choices) -> None:
    matcher = plan.matcher
    unused = [*matcher.free, *(column for column, match in matcher.matches.items() if match.target.part == IGNORE)]
    identifying = [column for column in unused if any(map(identifies, column.headings))]
    if identifying and not plan.paper.round.named:
        message = _("The round is anonymous, so these identifying columns are dropped: %(columns)s.")
        plan.notes.append(message % {"columns": listed(identifying, 15)})
    if others := [column for column in matcher.spare if column not in identifying]:
        plan.notes.append(_("These columns are not used: %(columns)s.") % {"columns": listed(others)})
    if plan.records and (missing := checks.missing(matcher, choices)):
        plan.notes.append(_("Blank in every response, for want of a column: %(codes)s.") % {"codes": listed(missing)})
    if plan.new_groups:
        plan.notes.append(_("New groups for the round: %(groups)s.") % {"groups": listed(plan.new_groups)})
    if plan.simulated:
        plan.notes.append(_("The file says that it is simulated, so the round is labelled as simulated."))
