// After Back, a browser may fetch a form again and fill in what was typed. The form then needs the
// key that it had before, so that sending it corrects the first entry rather than adding a second.
{
  const inputs = [...document.querySelectorAll("input[type=hidden][name=key]")];
  const wentBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  const earlier = (wentBack && history.state?.formKeys) || [];
  inputs.forEach((input, index) => (input.value = earlier[index] ?? input.value));
  if (inputs.length) history.replaceState({ ...history.state, formKeys: inputs.map((input) => input.value) }, "");
}
