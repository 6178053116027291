from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.access import MemberRequest, administrators_only
from common.http import form_page
from recommend.engine.evaluation.tables import summary, tables
from recommend.evaluating import is_under_way, start_evaluation
from recommend.evaluation_chart import chart
from recommend.models import Evaluation


@administrators_only
@form_page
def evaluation_page(request: MemberRequest) -> HttpResponse:
    if request.method == "POST":
        start_evaluation()
        return redirect("evaluation")
    evaluation = Evaluation.objects.first() or Evaluation()
    context = {"evaluation": evaluation, "is_under_way": is_under_way(evaluation)}
    if report := evaluation.report:
        context |= {"summary": summary(report), "tables": tables(report), "chart": chart(report)}
    return render(request, "recommend/evaluation.html", context)
