// Each page puts what its widget itself holds in window.state.
import { DndContext, useDraggable, useDroppable } from '@dnd-kit/core';
import Autocomplete from '@mui/material/Autocomplete';
import Button from '@mui/material/Button';
import Dialog from '@mui/material/Dialog';
import FormControlLabel from '@mui/material/FormControlLabel';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import Slider from '@mui/material/Slider';
import Switch from '@mui/material/Switch';
import TextField from '@mui/material/TextField';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import Select from 'react-select';
import { FixedSizeList } from 'react-window';

const FRUIT = ['Apple', 'Apricot', 'Pear'];

function useShown(name, initial) {
  const [value, set] = useState(initial);
  window.state = { ...window.state, [name]: value };
  return [value, set];
}

function Controlled() {
  const [text, setText] = useShown('text', '10');
  const [count, setCount] = useShown('count', 10);
  return (
    <>
      <input aria-label="Text" value={text} onChange={(event) => setText(event.target.value)} />
      <input aria-label="Count" value={count} onChange={(event) => setCount(Number(event.target.value))} />
    </>
  );
}

function Material() {
  const [anchor, setAnchor] = useState(null);
  const [asking, setAsking] = useShown('asking', false);
  const [size, setSize] = useShown('size', 'S');
  const [on, setOn] = useShown('on', false);
  const [, setFruit] = useShown('fruit', null);
  const [, setVolume] = useShown('volume', 20);
  return (
    <div style={{ width: 400, margin: 50, display: 'grid', gap: 20 }}>
      <Autocomplete
        options={FRUIT}
        onChange={(_, value) => setFruit(value)}
        renderInput={(props) => <TextField {...props} label="Fruit" />}
      />
      <TextField select label="Size" value={size} onChange={(event) => setSize(event.target.value)}>
        <MenuItem value="S">Small</MenuItem>
        <MenuItem value="L">Large</MenuItem>
      </TextField>
      <Slider aria-label="Volume" defaultValue={20} onChange={(_, value) => setVolume(value)} />
      <FormControlLabel label="Alerts" control={<Switch checked={on} onChange={() => setOn(!on)} />} />
      <Button onClick={(event) => setAnchor(event.currentTarget)}>Actions</Button>
      <Menu anchorEl={anchor} open={!!anchor} onClose={() => setAnchor(null)}>
        <MenuItem onClick={() => [setAnchor(null), setAsking(true)]}>Remove</MenuItem>
      </Menu>
      <Dialog open={asking}>
        <Button onClick={() => setAsking(false)}>Confirm</Button>
      </Dialog>
    </div>
  );
}

function Tags() {
  const [, setTags] = useShown('tags', []);
  const options = FRUIT.map((label) => ({ label, value: label }));
  return (
    <Select isMulti aria-label="Tags" options={options} onChange={(all) => setTags(all.map(({ value }) => value))} />
  );
}

function Card() {
  const { attributes, listeners, setNodeRef, transform } = useDraggable({ id: 'card' });
  const style = { width: 100, padding: 20, translate: transform && `${transform.x}px ${transform.y}px` };
  return (
    <div ref={setNodeRef} style={style} {...listeners} {...attributes}>
      Card
    </div>
  );
}

function Column({ id }) {
  return (
    <div ref={useDroppable({ id }).setNodeRef} style={{ width: 200, height: 200 }}>
      {id}
    </div>
  );
}

function Board({ columns = ['Doing', 'Done'] }) {
  const [, setColumn] = useShown('column', null);
  return (
    <DndContext onDragEnd={({ over }) => setColumn(over?.id)}>
      <Card />
      {columns.map((id) => (
        <Column key={id} id={id} />
      ))}
    </DndContext>
  );
}

const LongBoard = () => <Board columns={[...'ABCDEFGHIJKL'].map((letter) => `Column ${letter}`)} />;

function Row({ index, style, data: pick }) {
  return (
    // biome-ignore lint/a11y: the row has no role on purpose
    <div style={style} onClick={() => pick(index)}>
      Row {index}
    </div>
  );
}

function Rows() {
  const [, setRow] = useShown('row', null);
  return (
    <FixedSizeList height={300} width={300} itemCount={10_000} itemSize={30} itemData={setRow}>
      {Row}
    </FixedSizeList>
  );
}

export const pages = Object.fromEntries(
  Object.entries({ Controlled, Material, Tags, Board, LongBoard, Rows }).map(([name, Page]) => [
    name,
    (root) => createRoot(root).render(<Page />),
  ]),
);
