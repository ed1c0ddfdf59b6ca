"""Each command and move at its largest. Suggestions need no cases: every option that has them is tried."""

from dataclasses import dataclass, field, replace

from bot.buttons import listings
from bot.buttons.controls import mark
from rules import limits
from tests.measure.lag.campaigns import (
    BEASTS,
    CLERIC,
    DYING,
    ENCOUNTERS,
    ENTRIES,
    FOES,
    GEAR,
    HERO,
    HEROES,
    NEWCOMER,
    OWN_SPELLS,
    POWERS,
    PRONE,
    SHOT,
    SPELLS,
    UNENGAGED,
    UNEQUIPPED,
    UNLOADED,
    WORDS,
    hero,
)

OPTION, FIELD = 6000, 4000  # The most that Discord takes.


@dataclass(frozen=True)
class Given:
    """An option's value that only a run can supply."""

    what: str


@dataclass(frozen=True)
class Case:
    name: str
    how: str | None  # A move's. None: a typed command.
    options: dict  # A command's, or the fields of a move's control.
    user: str = "referee"
    answers: dict | None = None  # To the form that it opens.
    confirmed_by: str | None = None  # The label of the button that it then offers.
    after: tuple["Case", ...] = field(default=())  # What is played first.
    refusal: str | None = None  # Where a refusal is the case.
    lasting: bool = False  # It can't be undone, or needn't be.

    def by(self, user):
        return replace(self, user=user)

    def but(self, **changes):
        return replace(self, **changes)

    def following(self, *cases):
        return replace(self, after=cases)

    def __str__(self):
        shown = " ".join(f"{name}:{str(value)[:12]!r}" for name, value in self.options.items())
        what = f"/{self.name}" if self.how is None else f"[{' '.join(filter(None, (self.name, self.how)))}]"
        return " ".join(filter(None, (what, shown, self.confirmed_by, "and its form" if self.answers else None)))


def typed(command, /, **options):
    return Case(command, None, options)


def pressed(name, how="", /, **control):
    return Case(name, how, control)


def on_my_moves(name, how="", /, character=HERO, **control):
    return pressed(name, how, character=character, panel="panel", **control).by("player")


def on_the_referees(name, how="", /, **control):
    return pressed(name, how, panel="referee", **control)


def listed(parts, most=OPTION, between=", "):
    """As many as fit."""
    text = between.join(parts)
    return text if len(text) <= most else text[: most + len(between)].rpartition(between)[0]


def stat_lines(most, between):
    lines = (f"{name.split()[0]} AC 6 [13], HD 2+1, Att 2 × claw (1d6), ML 8" for name in BEASTS[-len(FOES) :])
    return listed(lines, most, between)


ME, FOE, BIG_DICE = hero(HERO), FOES[0], "200d5"
FIGHTERS = HEROES[: limits.CHARACTERS_PER_FIGHT - 1]
EVERYONE, ALL_FOES = listed([*FIGHTERS, *FOES]), listed(FOES)
SHEET = {"name": "Newest", "class": "elf", "level": 20, "hd": "30", "gear": listed(GEAR), "spells": listed(SPELLS)}
SHEET_FORM = {"name": "Newest", "class": "elf 20", "gear": listed(GEAR), "spells": listed(SPELLS)}
LINES_FORM = {"lines": stat_lines(FIELD, "\n")}
SAVE = {"damage": "1d2", "condition": "blind", "rounds": "2d4"}
EVERY = "monsters,party"
EIGHT = ",".join(f"m{number}" for number in range(1, 9))
MANY = ",".join(f"m{number}" for number in range(1, 14))
SWORD, BOW, SCROLL = mark("i", "long sword"), mark("i", "long bow"), "scroll of fireball"
WANDERER = mark("w", ENCOUNTERS[0])
FULL_ROLL = f"{limits.REPEATS}#{limits.DICE // limits.REPEATS}d{limits.SIDES}"


def mine(command, /, character=HERO, **options):
    return typed(command, character=hero(character), **options).by("player")


_LONGEST_TEXTS = [
    typed("roll", expression=FULL_ROLL),
    typed("roll", expression="+".join(["d6"] * 30), dice=" ".join(["1"] * 200)),
    typed("character new", **SHEET).by("stranger"),
    typed("character new").by("stranger").but(answers=SHEET_FORM),
    pressed("character form").by("stranger").but(answers=SHEET_FORM),
    mine("character edit", gear=listed(GEAR), spells=listed(SPELLS), level=20),
    typed("monster add", line=stat_lines(OPTION, "; ")),
    typed("monster add").but(answers=LINES_FORM),
    typed("monster add", hidden=True).but(answers=LINES_FORM),
    pressed("monster form").but(answers=LINES_FORM),
    on_the_referees("monster add").but(answers=LINES_FORM),
    typed("fight start", monsters=stat_lines(OPTION, "; "), rounds=True),
    typed("encounter save", name="Newest", monsters=stat_lines(OPTION, "; ")),
    typed("encounter wandering", **{"from": stat_lines(OPTION, "; ")}),
    typed("time pass", days=365 * limits.YEARS),
    typed("time rest", nights=365 * limits.YEARS),
]
_HORDE = typed("fight start", monsters=f"{len(FOES)} Beast HD 1, HP 1000, Att {limits.ATTACKS} × claw (1d2)")
_BAND = typed("fight start", monsters=f"10 Beast HD 1, HP 1000, Att {limits.ATTACKS} × claw (1d2)")
_BAND_ATTACKS = typed("monster attack", attacker="Beast", target=hero(6), separately=True)

USUAL = [
    *_LONGEST_TEXTS,
    typed("help"),
    pressed("help", target="weapons", panel="help"),
    typed("campaign check"),
    typed("help", topic="weapons"),
    typed("help", topic="x" * OPTION).but(refusal=""),
    typed("log", count=listings.LONGEST_LOG),
    typed("log", count=listings.LONGEST_LOG).by("player"),
    typed("bestiary add", line=stat_lines(OPTION, "; ")),
    mine("gear add", item=listed(GEAR[:-2])),
    typed("round monsters").following(_HORDE, *(mine("rollhd", number) for number in range(1, 7))),
    typed("round resolve").following(_BAND, _BAND_ATTACKS),
    pressed("defend", "card").by("player").following(_BAND, _BAND_ATTACKS),
    typed("bestiary import", file=Given("bestiary")),
    typed("fight forecast", monsters=stat_lines(OPTION, "; ")),
    typed("campaign preset", name="archons"),
    typed("campaign import", file=Given("export")).but(confirmed_by="Replace", lasting=True),
]

CAMP = [
    typed("status"),
    *_LONGEST_TEXTS,
    typed("log"),
    typed("log", count=listings.LONGEST_LOG).but(refusal="over the limit"),
    typed("log", count=listings.LONGEST_LOG).by("player").but(refusal="over the limit"),
    typed("log", tally=True),
    pressed("time rest", stamp=ENTRIES - 600).but(refusal="out of date"),
    pressed("tally"),
    typed("bestiary add", line="Newest HD 1"),
    typed("bestiary list"),
    pressed("bestiary list", page=20),
    typed("bestiary show", name=BEASTS[-1].split()[0]),
    typed("bestiary show", name="nothing like it").but(refusal="has no"),
    typed("bestiary remove", name=BEASTS[-1].split()[0]),
    typed("bestiary import", file=Given("bestiary")),
    typed("campaign rules"),
    typed("campaign rules", name="hit_dice", value="fixed"),
    typed("campaign preset", name="partholon"),
    typed("campaign referee", member=Given("member")).but(lasting=True),
    typed("campaign link", channel=Given("channel")).but(lasting=True),
    typed("campaign posts", channel=Given("channel")).but(lasting=True),
    typed("campaign posts").but(lasting=True),
    typed("character roll").by("stranger"),
    pressed("character roll").by("stranger"),
    *(pressed("rollhd", hd).by("stranger") for hd in "12345"),
    mine("character advance"),
    pressed("character advance").by("player"),
    mine("character orders", order="fight"),
    mine("character show"),
    mine("character use", CLERIC),
    typed("character list"),
    mine("character pay", amount=1),
    mine("character retire"),
    mine("character delete"),
    typed("encounter save", name="Newest", monsters=ALL_FOES),
    typed("encounter list"),
    typed("encounter remove", name=ENCOUNTERS[0].split()[0]),
    typed("encounter wandering"),
    typed("encounter wandering", **{"from": listed(ENCOUNTERS[-limits.WANDERERS :])}),
    on_the_referees("encounter wandering", "pass", source=WANDERER),
    typed("fight start", monsters=ALL_FOES),
    typed("fight start", monsters=ENCOUNTERS[-1].split()[0] + " amb"),
    on_the_referees("fight start", source=mark("e", ENCOUNTERS[-1])),
    on_the_referees("fight start", "wandering", source=WANDERER),
    pressed("time pass"),
    pressed("time rest"),
    mine("wear"),
    mine("wear", notch="long sword"),
    mine("wear", check="long sword"),
    mine("gear add", UNEQUIPPED, item=listed(GEAR)),
    pressed("gear add", character=UNEQUIPPED).by("player").but(answers={"gear": listed(GEAR)}),
    pressed("gear add", "basic", character=UNEQUIPPED).by("player"),
    mine("gear remove", item="dagger"),
    mine("gear use", item="torch"),
    mine("gear give", item="dagger", to=hero(UNEQUIPPED)),
    mine("gear repair", item="all"),
    pressed("gear repair").by("player"),
    pressed("gear repair").by("player").but(confirmed_by="Repair for"),
    pressed("gear repair", "pay", character=HERO, source=SWORD, page=Given("cost"), panel="gear repair").by("player"),
    mine("gear train", weapon="axe", skill="mastered"),
    mine("gear price", item="long sword"),
    mine("cast", spell="bless"),
    pressed("act aid").by("player"),
    pressed("panel").by("player"),
    on_my_moves("cast", source=mark("s", "bless")),
    pressed("referee"),
    typed("ref damage", who="party", amount=BIG_DICE),
    typed("ref heal", who=listed(HEROES), amount=BIG_DICE),
    typed("ref fatigue", who="party", amount="1d6"),
    typed("ref save", who="party", **SAVE),
    typed("ref treasure", amount=f"{limits.AWARD} sp"),
    pressed("ref treasure").but(answers={"amount": f"{limits.AWARD} sp"}),
    typed("ref xp", who="party", amount=limits.AWARD),
    pressed("ref xp", "fight"),
    typed("ref kill", who="party"),
    typed("ref cure", who="party", injury="all"),
    typed("ref condition", who="party", name=WORDS[0], turns="9"),
    typed("ref ruin", who=listed(HEROES[UNEQUIPPED:]), item="dagger"),
    typed("ref assign", who=listed(HEROES[: limits.CHARACTERS_PER_PLAYER]), player=Given("member")),
    mine("save"),
    mine("check", ability="str"),
    mine("injury"),
    mine("injury", roll="long"),
    typed("spellbook add", name="Newest", save="half", **SAVE),
    typed("spellbook list"),
    typed("spellbook remove", name=OWN_SPELLS[0]),
    typed("undo").following(typed("time rest")).but(lasting=True),
    typed("campaign export"),
    typed("privacy export").by("player"),
    typed("campaign delete").but(confirmed_by="Cancel"),
    typed("privacy delete").by("other").but(confirmed_by="Delete", lasting=True),
    typed("campaign delete").but(confirmed_by="Delete", lasting=True),
]

MELEE = [
    typed("fight card"),
    typed("status"),
    typed("status").by("player"),
    mine("rollhd", NEWCOMER).by("other"),
    pressed("rollhd", character=NEWCOMER).by("other"),
    pressed("rollhd", "card").by("other"),
    mine("attack", target=FOE),
    mine("attack", UNENGAGED, weapon="long bow", style="volley"),
    pressed("attack", "card").by("player"),
    pressed("attack", "card cleave").by("player"),
    pressed("panel").by("player"),
    on_my_moves("panel", character=UNENGAGED, source=BOW),
    *(on_my_moves("attack", how, target="m1") for how in ("", "cleave", "trip", "grapple")),
    on_my_moves("attack", "throw", character=UNENGAGED, source=mark("i", "dagger"), target="m90"),
    on_my_moves("attack", "formation", character=UNENGAGED, source=mark("i", "short sword"), target="m1"),
    on_my_moves("attack", "volley", character=UNENGAGED, source=BOW),
    mine("defend", against=ALL_FOES),
    mine("cast", spell="fireball", target=EVERYONE),
    mine("cast", spell="sleep"),
    on_my_moves("cast", source=mark("s", "fireball"), target=MANY),
    on_my_moves("cast", "maleficence", source=mark("s", "sleep"), target="m1"),
    mine("gear use", item=SCROLL, target=EVERYONE),
    on_my_moves("gear use", source=mark("u", SCROLL), target=EIGHT),
    mine("gear equip", item="axe"),
    on_my_moves("gear equip", source=mark("i", "axe")),
    mine("gear unequip", item="helmet"),
    on_my_moves("gear unequip", source=mark("i", "helmet")),
    mine("act aim", target=FOE),
    on_my_moves("act aim", target="m1"),
    mine("act help", ally=hero(CLERIC)),
    on_my_moves("act help", target=f"c{CLERIC}"),
    mine("act aid", ally=hero(DYING)),
    on_my_moves("act aid", target=f"c{DYING}"),
    *(
        case(f"act {act}", character=who)
        for act, who in {
            "hide": UNENGAGED,
            "stand": PRONE,
            "disengage": HERO,
            "reload": UNLOADED,
            "turn": CLERIC,
        }.items()
        for case in (mine, on_my_moves)
    ),
    mine("act spend", how="remove"),
    on_my_moves("character edit", "back"),
    on_my_moves("character edit", "front"),
    *(on_my_moves("character orders", order) for order in ("ask", "defend", "fight")),
    mine("odds", target=FOE),
    typed("fight forecast", monsters="wolf"),
    typed("encounter size", monster=FOE),
    pressed("referee"),
    on_the_referees("referee", source="monsters"),
    on_the_referees("referee", source=EIGHT),
    on_the_referees("referee", source="m1"),
    typed("monster attack", attacker=listed(FOES[:10]), target="party"),
    on_the_referees("monster attack", source=EIGHT, target="party"),
    typed("monster power", who=FOE, power="breath", target=listed(["party", *FOES[1:]])),
    on_the_referees("monster power", source="m1", target="party", how=mark("p", "breath")),
    typed("monster cast", caster=FOE, spell="fireball", target=EVERYONE),
    on_the_referees("monster cast", source="m1", target="party", how=mark("s", "fireball")),
    typed("monster edit", who=ALL_FOES, hp=999, hd="100", powers=POWERS, note="x" * limits.NOTE),
    typed("monster remove", who=ALL_FOES),
    typed("ref damage", who=EVERYONE, amount=BIG_DICE),
    typed("ref save", who=EVERYONE, **SAVE),
    typed("ref revive", who=EVERYONE).following(typed("ref kill", who=EVERYONE)),
    typed("ref set", who=ME, pool="6 6 6"),
    on_the_referees("ref damage", source=EVERY).but(answers={"amount": BIG_DICE}),
    on_the_referees("ref heal", source=EVERY).but(answers={"amount": BIG_DICE}),
    on_the_referees("ref save", source=EVERY).but(answers=SAVE),
    on_the_referees("ref save", "half", source=EVERY).but(answers=SAVE),
    on_the_referees("ref condition", source=EVERY).but(answers={"name": WORDS[0], "rounds": "2d4"}),
    on_the_referees("ref condition", "remove", source=EVERY, target=mark("x", WORDS[1])),
    on_the_referees("ref kill", source=EVERY),
    typed("fight leave", who=EVERYONE),
    typed("fight surprise"),
    typed("fight reaction", speaker=ME),
    typed("fight morale"),
    on_the_referees("fight morale"),
    on_the_referees("fight morale", "chosen", source="monsters"),
    typed("round monsters"),
    typed("round next"),
    pressed("round next"),
    pressed("round next", "card"),
    typed("fight end"),
    on_the_referees("fight end"),
]

ROUND = [
    typed("fight card"),
    pressed("panel").by("player"),
    mine("act pass"),
    on_my_moves("act pass"),
    typed("round monsters"),
    pressed("round monsters", "card"),
    on_the_referees("round monsters", "card"),
    on_the_referees("undo").following(typed("round monsters")).but(lasting=True),
]

ATTACKED = [
    typed("fight card"),
    typed("status"),
    pressed("panel").by("player"),
    pressed("referee"),
    typed("defend").by("player"),
    pressed("defend").by("player"),
    pressed("defend", "counter").by("player"),
    pressed("defend", "charge", target=f"w{SHOT}").by("player"),
    pressed("defend", "card").by("player"),
    pressed("defend", "card counter").by("player"),
    typed("round resolve"),
    pressed("round resolve", "card"),
    typed("round end"),
    on_the_referees("round end"),
    typed("round next"),
    pressed("round next", "card", page=1),
    typed("fight end"),
]

# By the campaign that they are played in, and in order. Each is undone before the next.
CASES = {"usual": USUAL, "melee": MELEE, "round": ROUND, "attacked": ATTACKED, "camp": CAMP}
# The moves that other cases reach, by the button that their command offers.
CONFIRMATIONS = {
    ("campaign import", "Replace"): ("campaign import", ""),
    ("campaign delete", "Delete"): ("campaign delete", ""),
    ("campaign delete", "Cancel"): ("cancel", ""),
    ("privacy delete", "Delete"): ("privacy delete", ""),
}
