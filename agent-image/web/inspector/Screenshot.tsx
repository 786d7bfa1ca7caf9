import { useMutation } from '@tanstack/react-query';
import { useCallback, useState } from 'react';
import { bytes } from '../ui/format.js';
import { save } from '../ui/save.js';
import { Empty, Loaded } from '../ui/states.js';
import { PageFailure } from './ActFailure.js';
import { Form, Output } from './parts.js';
import { useSession } from './session.js';

const FORMATS = ['png', 'jpeg', 'webp'] as const;
type Format = (typeof FORMATS)[number];

function Preview({ file }: { file: File }) {
  const [size, setSize] = useState('');
  const show = useCallback(
    (image: HTMLImageElement) => {
      const url = URL.createObjectURL(file);
      image.src = url;
      return () => URL.revokeObjectURL(url);
    },
    [file],
  );
  return (
    <figure className="preview">
      <img
        ref={show}
        alt="The captured page"
        onLoad={({ currentTarget: it }) => setSize(`${it.naturalWidth} × ${it.naturalHeight}`)}
      />
      <figcaption>
        <span>{size}</span>
        <span className="muted">{bytes(file.size)}</span>
        <button type="button" onClick={() => save(file.name, file)}>
          Download
        </button>
      </figcaption>
    </figure>
  );
}

export function Screenshot() {
  const { lane, running } = useSession();
  const [format, setFormat] = useState<Format>('png');
  const [quality, setQuality] = useState('80');
  const [fullPage, setFullPage] = useState(false);
  const [typed, setTyped] = useState('');
  const selector = typed.trim() || undefined;
  const shot = useMutation({
    async mutationFn() {
      const image = await lane.takeBrowserScreenshot({
        format,
        quality: format === 'png' ? undefined : Number(quality),
        fullPage: selector ? undefined : fullPage,
        selector,
      });
      return new File([image], `screenshot.${format}`, { type: `image/${format}` });
    },
  });
  return (
    <>
      <Form className="toolbar" busy={shot.isPending} onSubmit={shot.mutate}>
        <label>
          Format
          <select value={format} onChange={({ target }) => setFormat(target.value as Format)}>
            {FORMATS.map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
        </label>
        <label>
          Quality
          <input
            type="number"
            min={0}
            max={100}
            required
            disabled={format === 'png'}
            value={quality}
            onChange={({ target }) => setQuality(target.value)}
          />
        </label>
        <label>
          <input
            type="checkbox"
            disabled={!!selector}
            checked={fullPage && !selector}
            onChange={({ target }) => setFullPage(target.checked)}
          />
          Full page
        </label>
        <input
          className="long"
          aria-label="Selector"
          placeholder="CSS selector"
          autoCapitalize="off"
          spellCheck={false}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <button type="submit" className="primary" aria-disabled={shot.isPending} disabled={!running}>
          Capture
        </button>
      </Form>
      <PageFailure of={{ ...shot, act: 'capture the page' }} />
      <Output label="Preview">
        {shot.isIdle || shot.isError ? (
          <Empty>
            {running ? 'Capture the viewport, the whole page or one element.' : 'The browser is not running.'}
          </Empty>
        ) : (
          <Loaded query={shot}>{(file) => <Preview file={file} />}</Loaded>
        )}
      </Output>
    </>
  );
}
