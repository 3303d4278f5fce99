import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, OperationalError, connection

from quizzes.errors import Refused
from quizzes.models import Group, Quiz
from quizzes.storage import commits


def commit_together(*faults):
    """Make one write for each fault, which it meets after writing unless it is None. Gives what each caller got."""
    threads = set()

    def call(number):
        def perform():
            threads.add(threading.get_ident())
            Quiz.objects.create(slug=f"quiz-{number}")
            if faults[number]:
                faults[number]()

        try:
            commits.commit(number, perform)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(faults)) as pool, commits._turn:
        calls = [pool.submit(call, number) for number in range(len(faults))]
        while len(commits._waiting) < len(faults):
            time.sleep(0.001)
    assert len(threads) == 1
    return [call.exception() and type(call.exception()) for call in calls]


def saved():
    return set(Quiz.objects.values_list("slug", flat=True))


def refuse():
    raise Refused("No.")


def fill_the_disk():
    raise OperationalError("database or disk is full")


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("fault", "error"),
    [
        (refuse, Refused),
        (fill_the_disk, OperationalError),
        (lambda: 1 / 0, ZeroDivisionError),
        (lambda: Quiz.objects.create(slug="quiz-1"), IntegrityError),
        (lambda: Group.objects.create(round_id=404, label="staff"), IntegrityError),
    ],
    ids=["refusal", "database", "bug", "repeated key", "foreign key, found only at the commit"],
)
def test_a_bad_write_leaves_nothing_behind_and_its_neighbours_are_saved(fault, error):
    assert commit_together(None, fault, None) == [None, error, None]
    assert saved() == {"quiz-0", "quiz-2"}


@pytest.mark.django_db(transaction=True)
def test_when_every_write_fails_nobody_is_told_that_theirs_was_saved():
    assert commit_together(*[fill_the_disk] * 3) == [OperationalError] * 3
    assert saved() == set()


@pytest.mark.django_db
def test_a_caller_inside_a_transaction_takes_no_other_write_into_it(monkeypatch):
    other = commits._Write(1, refuse)
    monkeypatch.setattr(commits, "_waiting", [other])

    commits.commit(2, lambda: Quiz.objects.create(slug="own"))

    assert (saved(), other.outcome.done()) == ({"own"}, False)
