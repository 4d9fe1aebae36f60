// Keep New tournament's line about the time zone and money in step with its fields.
document.addEventListener('change', (event) => {
  const line = event.target.closest('#locality');
  if (!line) return;
  const [zone, currency, figures] = [...line.querySelectorAll('select')].map((field) => field.selectedOptions[0]);
  line.querySelector('summary > span').textContent = `${zone.text} time · ${currency.value} · ${figures.text}`;
});
