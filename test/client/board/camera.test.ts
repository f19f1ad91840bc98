import { expect, test } from "vitest";
import { Camera } from "../../../src/client/board/camera.ts";

function cameraOver(units: number, subject = { x: 1, y: 1 }): Camera {
  const camera = new Camera({ left: 0, top: 0, right: units, bottom: units });
  camera.track(subject);
  camera.resize({ width: 800, height: 600 });
  return camera;
}

function settle(camera: Camera): void {
  for (let frame = 0; camera.advance(16); frame++) expect(frame).toBeLessThan(200);
}

function shows({ visible }: Camera, x: number, y: number): boolean {
  return visible.left <= x && x <= visible.right && visible.top <= y && y <= visible.bottom;
}

test("a small level opens whole, and stays still while its subject walks", () => {
  const camera = cameraOver(15);
  const { projection } = camera;
  expect(shows(camera, 0, 0) && shows(camera, 15, 15)).toBe(true);
  camera.track({ x: 14, y: 14 });
  expect(camera.advance(16)).toBe(false);
  expect(camera.projection).toEqual(projection);
});

test("a large level opens on its subject, and follows it", () => {
  const camera = cameraOver(512, { x: 300, y: 40 });
  expect(shows(camera, 300, 40)).toBe(true);
  camera.track({ x: 340, y: 40 });
  settle(camera);
  expect([shows(camera, 300, 40), shows(camera, 340, 40)]).toEqual([false, true]);
});

test("panning detaches the camera until it is told to follow", () => {
  const camera = cameraOver(512);
  camera.pan({ x: -4000, y: 0 });
  settle(camera);
  expect([camera.mode, shows(camera, 1, 1)]).toEqual(["detached", false]);
  camera.follow();
  settle(camera);
  expect(shows(camera, 1, 1)).toBe(true);
});

test("the level cannot be dragged out of sight", () => {
  const camera = cameraOver(20);
  camera.pan({ x: 1e6, y: 1e6 });
  expect(shows(camera, 1, 1)).toBe(true);
});

test("zooming keeps the point under the pointer where it is", () => {
  const camera = cameraOver(512, { x: 200, y: 200 });
  const pointer = { x: 100, y: 500 };
  const before = camera.toTerrain(pointer);
  camera.zoom(1.7, pointer);
  expect(camera.toTerrain(pointer)).toEqual({ x: expect.closeTo(before.x), y: expect.closeTo(before.y) });
});

test("a cutscene ends detached, at its goal", () => {
  const camera = cameraOver(512);
  camera.overview();
  expect(camera.mode).toBe("cutscene");
  settle(camera);
  expect([camera.mode, shows(camera, 0, 0), shows(camera, 512, 512)]).toEqual(["detached", true, true]);
});

test("a glance looks at a point out of view, and comes back to follow", () => {
  const camera = cameraOver(512);
  camera.glance({ x: 200, y: 200 });
  for (let frame = 0; frame < 80; frame++) camera.advance(16);
  expect([camera.mode, shows(camera, 200, 200)]).toEqual(["cutscene", true]);
  settle(camera);
  expect([camera.mode, shows(camera, 1, 1)]).toEqual(["follow", true]);
});

test("a camera that the player has moved does not glance", () => {
  const camera = cameraOver(512);
  camera.pan({ x: -10, y: 0 });
  camera.glance({ x: 200, y: 200 });
  expect(camera.advance(16)).toBe(false);
});

test("revealing a point scrolls no further than it must, and not at all if it is in view", () => {
  const camera = cameraOver(512, { x: 100, y: 100 });
  camera.reveal({ x: 103, y: 100 });
  expect(camera.mode).toBe("follow");
  camera.reveal({ x: 112, y: 100 });
  settle(camera);
  expect([shows(camera, 113, 100), shows(camera, 115, 100)]).toEqual([true, false]);
});

test("unexplored ground opens on what is known, and the camera pans to what is found without zooming", () => {
  const camera = new Camera({ left: 0, top: 0, right: 100, bottom: 100 });
  camera.track({ x: 72, y: 72 });
  camera.frame({ left: 70, top: 70, right: 74, bottom: 74 });
  camera.resize({ width: 800, height: 600 });
  const { scale } = camera.projection;
  expect([shows(camera, 68.5, 75.5), shows(camera, 82, 72)]).toEqual([true, false]);
  camera.frame({ left: 70, top: 70, right: 82, bottom: 74 });
  settle(camera);
  expect([shows(camera, 70, 72), shows(camera, 82, 72), camera.projection.scale]).toEqual([
    true,
    true,
    scale,
  ]);

  camera.visit({ x: 10, y: 10 });
  settle(camera);
  expect(shows(camera, 10, 10)).toBe(true);
  camera.overview();
  settle(camera);
  expect([shows(camera, 10, 10), shows(camera, 70, 70), shows(camera, 82, 74)]).toEqual([false, true, true]);
});
