from django.urls import path

from clubs.views import night_actions, nights

urlpatterns = [
    path("nights/", nights.night_list, name="nights"),
    path("nights/new/", nights.plan, name="night-new"),
    path("nights/<slug:token>/", nights.night_page, name="night"),
    path("nights/<slug:token>/edit/", nights.edit, name="night-edit"),
    path("nights/<slug:token>/accept/", night_actions.accept, name="night-accept"),
    path("nights/<slug:token>/leave/", night_actions.leave, name="night-leave"),
    path("nights/<slug:token>/reopen/", night_actions.reopen, name="night-reopen"),
    path("nights/<slug:token>/call-off/", night_actions.call_off, name="night-call-off"),
    path(
        "nights/<slug:token>/guests/<member:name>/remove/",
        night_actions.remove_guest,
        name="night-remove-guest",
    ),
    path("nights/<slug:token>/films/<id:film_id>/vote/", night_actions.vote, name="night-vote"),
    path(
        "nights/<slug:token>/films/<id:film_id>/unvote/",
        night_actions.withdraw_vote,
        name="night-unvote",
    ),
    path(
        "nights/<slug:token>/films/<id:film_id>/settle/", night_actions.settle, name="night-settle"
    ),
]
