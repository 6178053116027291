from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest
from common.http import go_back
from social.friendships import remove_friend
from social.visibility import member_or_404


@require_POST
def remove(request: MemberRequest, name: str) -> HttpResponse:
    friend = member_or_404(request.user, name)
    remove_friend(request.user, friend)
    messages.success(request, _("You no longer list %(name)s.") % {"name": friend})
    return go_back(request, friend.get_absolute_url())
