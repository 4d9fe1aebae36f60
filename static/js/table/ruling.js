// The ruling sheet's chips: each tap adds one to the list of what was pushed.

document.addEventListener('click', (event) => {
  const button = event.target.closest('[data-chip]');
  if (!button) return;
  const chips = button.form.elements.chips;
  const pushed = chips.value.trim();
  // A space alone will not do, since "25 100" is one figure in French.
  const added = [pushed, button.dataset.chip].filter(Boolean).join(' + ');
  chips.value = button.dataset.chip ? added : pushed.replace(/[ +]*[^ +]*$/, '');
  chips.dispatchEvent(new Event('input', { bubbles: true }));
});
