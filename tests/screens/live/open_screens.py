"""What a night's open screens have been sent, with no server."""

import json

from screens.live.redraws import Refresher


class OpenScreens:
    def __init__(self, night, *audiences):
        self.refresher, self.audiences, self.showing = Refresher(night.pk), audiences, {}
        self.refresh()

    def refresh(self):
        """Gives what was sent."""
        sent, watching = {}, {audience: audience in self.showing for audience in self.audiences}
        self.refresher.refresh(watching, sent.__setitem__)
        self.showing |= sent
        return sent

    def __getitem__(self, audience):
        return json.loads(self.showing[audience])
