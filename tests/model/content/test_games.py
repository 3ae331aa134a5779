"""No source tells the games apart in a way that mypy would let a new game fall through."""

import ast

import pytest

from tankards.model.content.games import Game
from tankards.site.sources import PACKAGE


def names_a_game(node):
    match node:
        case ast.Attribute(ast.Name("Game") | ast.Attribute(attr="Game"), member):
            return member in Game.__members__
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            return any(map(names_a_game, items))
    return False


def ends_in_assert_never(match_statement):
    match match_statement.cases[-1]:
        case ast.match_case(body=[ast.Expr(ast.Call(ast.Name("assert_never")))]):
            return True
    return False


def lets_a_game_through(node):
    match node:
        case ast.Compare(left, _, others):
            return any(map(names_a_game, (left, *others)))
        case ast.Dict(keys):
            return any(map(names_a_game, keys))
        case ast.Match(_, cases):
            patterns = (part for case in cases for part in ast.walk(case.pattern))
            return any(map(names_a_game, patterns)) and not ends_in_assert_never(node)
    return False


def faulty_lines(source):
    return [node.lineno for node in ast.walk(ast.parse(source)) if lets_a_game_through(node)]


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("game is Game.AVATAR", [1]),
        ("games.Game.TANKARDS != game", [1]),
        ("game in (Game.AVATAR, None)", [1]),
        ("{Game.AVATAR: 10, Game.TANKARDS: 6}", [1]),
        ("match game:\n case Game.AVATAR: pass", [1]),
        ("match game:\n case Game.AVATAR: pass\n case _: pass", [1]),
        ("match game:\n case Game.AVATAR: pass\n case _: assert_never(game)", []),
        ("held.game is arriving.game", []),
        ("active(app, Game.AVATAR)", []),
    ],
)
def test_comparisons_dicts_and_open_matches_are_found(source, lines):
    assert faulty_lines(source) == lines


def test_the_source_asks_a_trait_or_matches_every_game():
    found = [
        f"{path.relative_to(PACKAGE)}:{line}"
        for path in sorted(PACKAGE.rglob("*.py"))
        if "Game." in (source := path.read_text("utf-8"))
        for line in faulty_lines(source)
    ]
    assert found == []
