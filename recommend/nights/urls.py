from django.urls import path

from recommend.nights import actions, views

urlpatterns = [
    path("", views.night_list, name="nights"),
    path("new/", views.plan, name="night-new"),
    path("<slug:token>/", views.night_page, name="night"),
    path("<slug:token>/edit/", views.edit, name="night-edit"),
    path("<slug:token>/accept/", actions.accept, name="night-accept"),
    path("<slug:token>/leave/", actions.leave, name="night-leave"),
    path("<slug:token>/reopen/", actions.reopen, name="night-reopen"),
    path("<slug:token>/call-off/", actions.call_off, name="night-call-off"),
    path(
        "<slug:token>/guests/<member:name>/remove/", actions.remove_guest, name="night-remove-guest"
    ),
    path("<slug:token>/films/<id:film_id>/vote/", actions.vote, name="night-vote"),
    path("<slug:token>/films/<id:film_id>/unvote/", actions.withdraw_vote, name="night-unvote"),
    path("<slug:token>/films/<id:film_id>/settle/", actions.settle, name="night-settle"),
]
