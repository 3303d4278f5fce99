import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection

from quizzes.errors import Refused
from quizzes.models import Quiz
from quizzes.storage import commits


def commit_together(*faults):
    """One write for each fault, which it raises instead of writing unless it is None. Gives what each caller got."""
    threads = set()

    def call(number):
        def perform():
            threads.add(threading.get_ident())
            if faults[number]:
                raise faults[number]
            Quiz.objects.create(slug=f"quiz-{number}")

        try:
            commits.commit(number, perform)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(faults)) as pool, commits._turn:
        calls = [pool.submit(call, number) for number in range(len(faults))]
        while len(commits._waiting) < len(faults):
            time.sleep(0.001)
    assert len(threads) == 1
    return [call.exception() for call in calls]


@pytest.mark.django_db(transaction=True)
def test_a_refusal_stops_only_its_own_write():
    refusal = Refused("No.")

    assert commit_together(None, refusal, None) == [None, refusal, None]
    assert set(Quiz.objects.values_list("slug", flat=True)) == {"quiz-0", "quiz-2"}


@pytest.mark.django_db(transaction=True)
def test_after_a_database_fault_nobody_is_told_that_their_write_was_saved():
    fault = OperationalError("database or disk is full")

    assert commit_together(None, fault, None) == [fault] * 3
    assert not Quiz.objects.exists()
