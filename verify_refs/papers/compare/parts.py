"""The result of comparing one part of a reference with a record."""

from enum import Enum


class Result(Enum):
    AGREES = "agrees"
    DIFFERS = "differs"
    NOT_COMPARED = "not compared"  # either side lacks the part, or the two can't be told apart


AGREES, DIFFERS, NOT_COMPARED = Result.AGREES, Result.DIFFERS, Result.NOT_COMPARED
