"""The categories of nouns, from Tongyici Cilin and the HowNet glossary; pretrained word vectors."""

from collections import defaultdict
from collections.abc import Container
from pathlib import Path

from wordmath.datasets import sources
from wordmath.errors import WordmathError

_CILIN_NOUNS = ("B", "Cb", "Di", "Dj", "Dk", "Dm", "Dn")
"""Things, places and the concrete abstract classes: not A (person), Ca (time) or attributes."""
_HOWNET_TOO_GENERAL = {"human", "time", "attribute"}


def read_categories(folder: str) -> dict[str, list[str]]:
    """Each noun's categories. `folder` holds both files; by default it is in the data folder."""
    if folder:
        cilin, glossary = Path(folder, "cilin.txt"), Path(folder, "glossary.txt")
    else:
        cilin, glossary = sources.locate("knowledge")
    categories = defaultdict(set)
    for line in _lines(cilin):
        if line.startswith(_CILIN_NOUNS):
            for word in line.split()[1:]:
                categories[word].add(line[:4])  # the small class: Bh07 is fruit
    for line in _lines(glossary):
        word, part_of_speech, sememes = [*line.split("/", 2), "", ""][:3]
        sememe = sememes.partition("|")[0]
        if part_of_speech.strip() == "N" and sememe not in _HOWNET_TOO_GENERAL:
            categories[word.strip()].add(sememe)
    if not categories:
        raise WordmathError(f"{cilin} and {glossary} hold no category of a noun")
    return {word: sorted(found) for word, found in categories.items()}


def read_vectors(path: Path, words: Container[str], size: int) -> dict[str, list[float]]:
    """The vectors of `words` from a file in word2vec text format, with or without its header."""
    vectors = {}
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        for number, line in enumerate(lines, 1):
            word, _, rest = line.replace("\t", " ").partition(" ")
            if word not in words or (number == 1 and len(rest.split()) == 1):
                continue
            try:
                vectors[word] = [float(value) for value in rest.split()]
            except ValueError:
                raise WordmathError(f"{path}, line {number}: not a word and its numbers") from None
            if (found := len(vectors[word])) != size:
                raise WordmathError(
                    f"{path}, line {number}: {found} dimensions, but embedding_size is {size}"
                )
    if not vectors:
        raise WordmathError(f"{path} has a vector for none of the training words")
    return vectors


def _lines(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8-sig").splitlines()
    except FileNotFoundError:
        raise WordmathError(f"the knowledge file {path} is missing") from None
    except UnicodeDecodeError:
        raise WordmathError(f"the knowledge file {path} is not UTF-8") from None
