from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.access import MemberRequest, administrators_only
from common.http import form_page
from recommend.evaluating import STEPS, is_under_way, start_evaluation
from recommend.evaluation_answer import answer
from recommend.evaluation_chart import chart
from recommend.evaluation_tables import summary, tables
from recommend.models import Evaluation


@administrators_only
@form_page
def evaluation_page(request: MemberRequest) -> HttpResponse:
    if request.method == "POST":
        start_evaluation()
        return redirect("evaluation")
    evaluation = Evaluation.objects.first() or Evaluation()
    context: dict[str, object] = {
        "evaluation": evaluation,
        "is_under_way": is_under_way(evaluation),
        "step": STEPS.get(evaluation.step, ""),
    }
    if report := evaluation.report:
        context |= {"answer": answer(report), "summary": summary(report)}
        context |= {"tables": tables(report), "chart": chart(report)}
    return render(request, "recommend/evaluation.html", context)


@administrators_only
@require_safe
def download(request: MemberRequest) -> HttpResponse:
    """The latest report, laid out as `evaluate --json` prints it."""
    evaluation = Evaluation.objects.filter(report__isnull=False).first()
    if evaluation is None:
        return redirect("evaluation")
    headers = {"Content-Disposition": 'attachment; filename="filmtrust-evaluation.json"'}
    return JsonResponse(evaluation.report, json_dumps_params={"indent": 2}, headers=headers)
