"""The registry of question types."""

from quizzes.types.band import BandQuestion
from quizzes.types.base import QuestionType
from quizzes.types.choice import ChoiceQuestion
from quizzes.types.estimate import EstimateQuestion
from quizzes.types.interval import IntervalQuestion
from quizzes.types.multiple import MultipleChoiceQuestion
from quizzes.types.ranking import RankingQuestion
from quizzes.types.rating import RatingQuestion
from quizzes.types.text import TextQuestion

TYPES: dict[str, type[QuestionType]] = {
    "band": BandQuestion,
    "estimate": EstimateQuestion,
    "interval": IntervalQuestion,
    "choice": ChoiceQuestion,
    "multiple": MultipleChoiceQuestion,
    "ranking": RankingQuestion,
    "rating": RatingQuestion,
    "text": TextQuestion,
}
