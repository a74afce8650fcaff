"""The one way to ask a question: indexes, the cache, batches, controls and health."""

from verify_refs.lookup.cache import Cache
from verify_refs.lookup.engine import Lookup
from verify_refs.lookup.outcomes import Answered, Gap, Health, Outcome
from verify_refs.lookup.question import DAY, Question, one_by_one, whole_page

__all__ = ["DAY", "Answered", "Cache", "Gap", "Health", "Lookup", "Outcome", "Question", "one_by_one", "whole_page"]
