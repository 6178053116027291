from django.urls import path

from social.views import blocks, friends, network

urlpatterns = [
    path("members/<member:name>/trust/remove/", friends.remove, name="member-trust-remove"),
    path("members/<member:name>/block/", blocks.block_member, name="member-block"),
    path("members/<member:name>/unblock/", blocks.unblock_member, name="member-unblock"),
    path("network/", network.whole_site, name="network"),
    path("members/<member:name>/network/", network.around_member, name="member-network"),
    path("settings/blocks/", blocks.blocks, name="blocks"),
]
