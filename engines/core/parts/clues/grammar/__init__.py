"""The ways to say a clue in English, by kind of phrase. Importing this fills `forms.PHRASES`.

The reader supplies the smallest phrases: a `number`, an `ordinal`, a `letter`, and a horse's `name`, or its
`digits`, which are `bare` with no noun before them.
Where words could mean two things, both are given, and the parser asks which was meant.
"""

from engines.core.parts.clues.grammar import arithmetic, horses, notation, predicates, quantities, sentences

__all__ = ["arithmetic", "horses", "notation", "predicates", "quantities", "sentences"]
