"""The part of an evening that is no fight: pages, the scene, tracks, handouts and recaps."""
