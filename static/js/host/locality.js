// On the New tournament page, update the summary of the time zone and money when their fields change.
document.addEventListener('change', (event) => {
  const line = event.target.closest('#locality');
  if (!line) return;
  const [zone, currency, figures] = [...line.querySelectorAll('select')].map((field) => field.selectedOptions[0]);
  line.querySelector('summary > span').textContent = `${zone.text} time · ${currency.value} · ${figures.text}`;
});
