"""Each view module lists its own URLs. The respondents' come first, as they are asked for most."""

from quizzes.views import (
    accounts,
    answer,
    calculators,
    comparison,
    exports,
    feedback,
    figures,
    home,
    imports,
    live,
    matching,
    primer,
    report,
    roster,
    rounds,
)

urlpatterns = [
    *answer.urlpatterns,
    *feedback.urlpatterns,
    *home.urlpatterns,
    *figures.urlpatterns,
    *calculators.urlpatterns,
    *primer.urlpatterns,
    *accounts.urlpatterns,
    *rounds.urlpatterns,
    *roster.urlpatterns,
    *matching.urlpatterns,
    *live.urlpatterns,
    *report.urlpatterns,
    *comparison.urlpatterns,
    *exports.urlpatterns,
    *imports.urlpatterns,
]
