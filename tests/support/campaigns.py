"""A GM's own campaign and the shipped pack, and ways to vary them."""

from dataclasses import replace

from support.copies import accept
from support.table import ADDRESS, AVATAR, CAMPAIGNS, TANKARDS, new_app
from support.user import User
from tankards.app.handlers import campaign_edits, campaigns
from tankards.features.campaign import publishing
from tankards.features.sharing.sending import offers
from tankards.model.content.pack import merged
from tankards.storage.exchange.campaign_file import read_file, write_file
from tankards.storage.saves.backend import MemoryBackend

PACK = read_file((CAMPAIGNS / "court-and-market.pack.toml").read_bytes())
SWAGGER = read_file((CAMPAIGNS / "steel-and-swagger.pack.toml").read_bytes())
# The T&B starter with its pack, and with feats for each ready character and for one foe.
_FEATS = {
    "brenna-oakhand": ("taproom-fencer", "no-gentleman", "last-one-standing"),
    "corvin-quick": ("light-fingers", "buckle-biter", "never-here"),
    "ysolde-marrow": ("margin-scribbler", "bestiary-by-heart", "the-chained-shelf"),
    "sellsword": ("taproom-fencer", "no-gentleman", "last-one-standing"),
}
SWAGGERING = replace(
    merged(TANKARDS, SWAGGER),
    characters=tuple(replace(it, feats=_FEATS[it.id]) for it in TANKARDS.characters),
    foes=tuple(replace(it, feats=_FEATS.get(it.id, ())) for it in TANKARDS.foes),
)
ROAD = replace(AVATAR, id="road", name="The Road", revision=3)


def with_trick(campaign, trick_id, **changes):
    tricks = (replace(t, **changes) if t.id == trick_id else t for t in campaign.tricks)
    return replace(campaign, tricks=tuple(tricks))


def site(*own):
    return (*own, AVATAR, TANKARDS, PACK)


def gm(route, hosted=None, **options):
    app = new_app(hosted=hosted or site(ROAD), **options)
    app.store.preferences = replace(app.store.preferences, gm=True)
    return User(route, app)


def receive(app, campaign):
    """Open a campaign's file, take all that it offers, and give the campaign as it is kept."""
    user = User("#/open", app).pick_file(write_file(campaign).encode())
    if "Tick them all" in user.text():
        user.tap("Tick them all")
    return campaigns.active(accept(user).app)


def set_trick_die(app, campaign_id, sides):
    campaign_edits.change_setting(app, campaign_id, "trick_die", sides)


class Device(User):
    """A device on which the campaign `road` is edited, sent and taken in."""

    def __init__(self, clock, *hosted, gm=True):
        self.backend, self.clock = MemoryBackend(), clock
        self.start(*hosted)
        self.app.store.preferences = replace(self.app.store.preferences, gm=gm)

    def start(self, *hosted):
        """Start the app again, at a site that hosts these."""
        self.app = new_app(backend=self.backend, clock=self.clock, hosted=site(*hosted))
        return self.go("#/roll")

    @property
    def campaign(self):
        return campaigns.find(self.app, "road")

    @property
    def offers(self):
        return [each.value for each in self.app.store.campaigns.conflicts("road")]

    def edit(self, change):
        self.clock.later()
        campaign_edits.save(self.app, change(self.campaign), "Edit")
        return self

    def link(self, with_foes=False):
        publishing.release(self.app, "road")
        return offers.of_campaign(self.app, self.campaign, with_foes).link.removeprefix(ADDRESS)

    def take(self, link):
        self.go(link)
        return self if link == "#/join/road" else accept(self)

    def open_file(self, campaign):
        receive(self.app, campaign)
        return self

    def publish(self):
        """Give the campaign in the file that goes on the site, which has no foes."""
        publishing.download(self.app, "road")
        return read_file(self.platform_request().text.encode())
