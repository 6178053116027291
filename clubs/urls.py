from django.urls import URLPattern, URLResolver, include, path

from clubs.views import (
    calendars,
    chat,
    clubs,
    discussion,
    members,
    night_actions,
    nights,
    planning,
    record,
    sheets,
)

film = [
    path("vote/", night_actions.vote, name="night-vote"),
    path("unvote/", night_actions.withdraw_vote, name="night-unvote"),
    path("settle/", night_actions.settle, name="night-settle"),
]
date = [
    path("vote/", night_actions.vote_for_date, {"can_come": True}, name="night-date-vote"),
    path("unvote/", night_actions.vote_for_date, {"can_come": False}, name="night-date-unvote"),
    path("choose/", night_actions.choose_date, name="night-date-choose"),
]
night: list[URLPattern | URLResolver] = [
    path("", nights.night_page, name="night"),
    path("night.ics", calendars.night_file, name="night-calendar"),
    path("edit/", planning.edit, name="night-edit"),
    path("again/", planning.plan_again, name="night-again"),
    path("answer/", night_actions.answer, name="night-answer"),
    path("score/", night_actions.score, name="night-score"),
    path("score/share/", night_actions.share_score, name="night-score-share"),
    path("open-vote/", night_actions.open_vote, name="night-open-vote"),
    path("reopen/", night_actions.unsettle, name="night-reopen"),
    path("take-over/", night_actions.take_over, name="night-take-over"),
    path("call-off/", night_actions.call_off, name="night-call-off"),
    path("back-on/", night_actions.put_back_on, name="night-back-on"),
    path("delete/", night_actions.delete, name="night-delete"),
    path("guests/<member:name>/remove/", night_actions.remove_guest, name="night-remove-guest"),
    path("films/<id:film_id>/", include(film)),
    path("dates/<id:option_id>/", include(date)),
    path("discussion/", discussion.discussion, name="night-discussion"),
    path("discussion/<id:message_id>/", discussion.discussion, name="night-message"),
    path("discussion/<id:message_id>/delete/", discussion.delete, name="night-message-delete"),
]
member = [
    path("remove/", members.remove, name="club-remove"),
    path("promote/", members.set_organiser, {"is_organiser": True}, name="club-promote"),
    path("demote/", members.set_organiser, {"is_organiser": False}, name="club-demote"),
    path("take-turns/", members.set_in_rota, {"in_rota": True}, name="club-take-turns"),
    path("sit-out/", members.set_in_rota, {"in_rota": False}, name="club-sit-out"),
    path("swap/", members.swap, name="club-swap"),
]
club: list[URLPattern | URLResolver] = [
    path("", clubs.club_page, name="club"),
    path("settings/", clubs.settings, name="club-settings"),
    path("delete/", clubs.delete, name="club-delete"),
    path("chat/", chat.chats, name="club-chat"),
    path("chat/<id:channel_id>/test/", chat.test, name="club-chat-test"),
    path("chat/<id:channel_id>/disconnect/", chat.disconnect, name="club-chat-disconnect"),
    path("plan/", planning.plan_for_club, name="club-plan"),
    path("members/", members.members, name="club-members"),
    path("members/<member:name>/", include(member)),
    path("leave/", members.leave, name="club-leave"),
    path("new-link/", members.renew_link, name="club-new-link"),
    path("record/", record.record, name="club-record"),
    path("record.csv", record.record_csv, name="club-record-csv"),
    path("year/", record.year, name="club-year"),
    path("sheet/", sheets.columns, name="club-columns"),
    path("sheet/preview/", sheets.preview, name="club-sheet-preview"),
    path("sheet/remove/", sheets.remove_imported, name="club-sheet-remove"),
    path("sheet/<id:column_id>/accept/", sheets.accept, name="club-column-accept"),
    path("sheet/<id:column_id>/disown/", sheets.disown, name="club-column-disown"),
    path("sheet/<id:column_id>/delete/", sheets.delete_column, name="club-column-delete"),
]
urlpatterns = [
    path("nights/", nights.night_list, name="nights"),
    path("nights/new/", planning.plan, name="night-new"),
    path("nights/<slug:token>/", include(night)),
    path("calendars/<slug:token>.ics", calendars.feed, name="calendar-feed"),
    path("settings/calendar/", calendars.feed_settings, name="calendar-settings"),
    path("settings/calendar/start/", calendars.start, name="calendar-start"),
    path("settings/calendar/revoke/", calendars.revoke, name="calendar-revoke"),
    path("clubs/new/", clubs.start, name="club-new"),
    path("clubs/join/<slug:token>/", members.join, name="club-join"),
    path("clubs/<id:club_id>/", include(club)),
]
