"""What an item's name suggests. That is only ever a warning: its kind is what it was given."""

import re

from fudgelog.events import name_key

_WORDS = {
    "shield": "shield buckler",
    "armor": "armor armour mail chainmail breastplate cuirass helmet vest gambeson kevlar",
    "energy": "laser blaster phaser raygun disruptor plasma",
    "firearm": "pistol revolver rifle musket shotgun carbine gun handgun flintlock blunderbuss smg",
    "missile": "bow longbow shortbow crossbow sling javelin dart blowgun throwing",
    "large": "greatsword greataxe claymore halberd poleaxe zweihander",
}


def likely_kind(name: str) -> str | None:
    words = {word.removesuffix("s") for word in re.findall(r"\w+", name_key(name))}
    for kind, known in _WORDS.items():
        if any(word.removesuffix("s") in words for word in known.split()):
            return kind
    return None
