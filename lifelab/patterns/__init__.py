"""Patterns: a catalogue of classics, the file formats, and classification."""

from lifelab.patterns.classics import catalogue, pattern
from lifelab.patterns.classification import Classification
from lifelab.patterns.model import Pattern
from lifelab.patterns.reading import MAX_BYTES, parse_pattern, read_pattern
