// Runs in a hidden page of the agent's own, through which it reaches the browser's clipboard.
let content = '';

export function hold(text: string): void {
  content = text;
  document.oncopy = (event) => {
    event.clipboardData?.setData('text/plain', content);
    event.preventDefault();
  };
  document.onpaste = (event) => {
    content = event.clipboardData?.getData('text/plain') ?? '';
  };
}

export const held = (maxLength: number): string => content.slice(0, maxLength).toWellFormed();
