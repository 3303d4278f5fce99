"""The department's prior: everyone's intervals pooled into one belief, and what observed events make of it."""

from dataclasses import asdict, replace
from typing import cast

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analytics.cohort.elicitation_update import updated
from analytics.figures import theme
from analytics.formatting import number, shortened
from analytics.probability.elicitation import MOST_POOLED, Pool
from analytics.writeup.document import Block, Illustration, Paragraph, Section
from analytics.writeup.phrases import joined
from quizzes.errors import Refused
from quizzes.privacy.cohort import Cohort
from quizzes.reports.analyses.base import Analysis, interval_behaviours, intervals_of
from quizzes.reports.analyses.cooke import Weighting, weighting
from quizzes.reports.analyses.observed import Observed
from quizzes.reports.analyses.phrases import name_of, people
from quizzes.reports.analyses.pools import Line, Pools
from quizzes.types.numeric import NumericQuestion


def belief_analyses(cohort: Cohort, observed: Observed | None) -> list[Analysis]:
    """The prior, and then the posterior if there are observed events."""
    behaviours = [
        behaviour for behaviour in interval_behaviours(cohort.quiz) if cohort.answered(behaviour.question).any()
    ]
    if observed and observed.risk not in [behaviour.question.key for behaviour in behaviours]:
        raise Refused(_("The results hold no answers to that question, so there is no belief to update."), "risk")
    if not behaviours:
        return []
    cooke = weighting(cohort)
    questions = [_pools(cohort, behaviour, cooke) for behaviour in behaviours]
    posteriors = (_posterior(pools, observed) for pools in questions if observed and pools.key == observed.risk)
    return [_prior(questions, cooke), *posteriors]


def _pools(cohort: Cohort, behaviour: NumericQuestion, cooke: Weighting | str) -> Pools:
    present = cohort.answered(behaviour.question)
    answers, percentage = intervals_of(cohort, behaviour.question)[present], behaviour.unit == "%"
    lines = {"equal": Line(_("Equal weights"), Pool.of(answers, percentage), theme.BLUE)}
    if isinstance(cooke, Weighting) and cooke.weights[present].any():
        lines["cooke"] = Line(_("Cooke's weights"), Pool.of(answers, percentage, cooke.weights[present]), theme.ORANGE)
    return Pools(behaviour, name_of(cohort.quiz, behaviour.question), len(answers), float(answers.min()), lines)


def _prior(questions: list[Pools], cooke: Weighting | str) -> Analysis:
    blocks: list[Block] = []
    results = []
    for pools in questions:
        words = {"question": pools.name, "people": people(pools.people), "median": pools.equal}
        finding = _("For %(question)s, the pooled belief of %(people)s had a median of %(median)s.") % words
        caption = _("The pooled belief about %(question)s: %(wording)s")
        caption %= {"question": pools.name, "wording": shortened(pools.behaviour.question.wording_text, 160)}
        results.append(joined([finding, pools.weighted]))
        blocks += _shown(finding, pools.weighted, Illustration(f"prior-{pools.key}", pools.chart(caption, results[-1])))
    scope = _("A pooled belief is what those who answered think. Its interval is their doubt, not a margin of error.")
    blocks.append(Paragraph(scope, note=True))
    methods = [
        _(
            "A Johnson SU distribution was passed through each person's 5th, 50th and 95th percentiles (on the probit "
            "scale for percentages), and these distributions were averaged with equal weights."
        )
    ]
    if isinstance(cooke, Weighting):
        blocks += cooke.blocks()
        methods.append(cooke.method)
        results += cooke.caution
    else:
        blocks.append(Paragraph(cooke, note=True))
    if any(pools.people > MOST_POOLED for pools in questions):
        sampled = _("Where more than %(most)s people answered, a systematic sample of that size was pooled.")
        methods.append(sampled % {"most": number(MOST_POOLED)})
    data = {
        "questions": {
            each.key: {"people": each.people, "unit": each.behaviour.unit, **each.as_json()} for each in questions
        },
        "cooke": cooke.as_json() if isinstance(cooke, Weighting) else None,
    }
    section = Section("prior", _("The department's prior"), tuple(blocks))
    return Analysis("prior", section, data, tuple(methods), tuple(results))


def _posterior(before: Pools, observed: Observed) -> Analysis:
    lines = {
        weights: Line(
            _("%(weights)s, after") % {"weights": line.label},
            updated(cast(Pool, line.belief), observed.events, observed.patients),
            line.colour,
        )
        for weights, line in before.lines.items()
    }
    after = replace(before, lines=lines)
    earlier = tuple(
        replace(line, label=_("%(weights)s, before") % {"weights": line.label}, style="dashed")
        for line in before.lines.values()
    )
    words = {"question": before.name, "data": _data(observed), "median": after.equal}
    finding = _("After %(data)s, the median for %(question)s became %(median)s.") % words
    caption = _("The pooled belief about %(question)s before and after %(data)s.") % words
    detail = joined([after.weighted, _surprise(before, after)])
    chart = after.chart(caption, joined([finding, after.weighted]), earlier=earlier)
    blocks = _shown(finding, detail, Illustration(f"posterior-{before.key}", chart))
    return Analysis(
        "posterior",
        Section("posterior", _("The belief after the data"), tuple(blocks)),
        asdict(observed) | after.as_json(),
        (_("The pooled belief was updated by Bayes' rule with a binomial likelihood."),),
        (joined([finding, detail]),),
    )


def _shown(finding: str, detail: str, illustration: Illustration) -> list[Block]:
    return [Paragraph(finding, finding=True), *([Paragraph(detail)] if detail else []), illustration]


def _surprise(before: Pools, after: Pools) -> str:
    """A warning if the data moved a median outside the interval that was believed before them."""
    pairs = zip(before.as_json().values(), after.as_json().values(), strict=True)
    if all(earlier["low"] <= later["median"] <= earlier["high"] for earlier, later in pairs):
        return ""
    return _("These data were unlikely on the pooled belief, so the result leans on its fitted tails.")


def _data(observed: Observed) -> str:
    events = ngettext("%(count)s event", "%(count)s events", observed.events) % {"count": number(observed.events)}
    sentence = ngettext("%(events)s in %(count)s patient", "%(events)s in %(count)s patients", observed.patients)
    return sentence % {"events": events, "count": number(observed.patients)}
