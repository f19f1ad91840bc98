/** What the parts of a level's diagram share. */
import type { Point } from "../../../../shared/space/index.ts";

export const COLOURS = {
  floor: "#e9e4d8",
  wall: "#454c59",
  route: "#2f6fd0",
  zone: "#3aa876",
  thing: "#8a8f99",
  error: "#d1242f",
  warning: "#b26a00",
};

export function badge(
  { x, y }: Point,
  radius: number,
  colour: string,
  ink: string,
  text: string,
  title: string,
  shape: "round" | "square" = "round",
): string {
  // Browsers will not set type as small as a cell, so it is set large and scaled down.
  const label = tag("text", { y: 4, fill: ink, "font-size": 11, "text-anchor": "middle" }, escaped(text));
  const form =
    shape === "round"
      ? tag("circle", { r: 10, fill: colour })
      : tag("rect", { x: -10, y: -10, width: 20, height: 20, fill: colour });
  const parts = [tag("title", {}, escaped(title)), form, label];
  return tag("g", { transform: `translate(${x} ${y}) scale(${radius / 10})` }, parts.join(""));
}

export function tag(name: string, attributes: object, content = ""): string {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(String(value))}"`);
  return `<${name}${written.join("")}>${content}</${name}>`;
}

export function escaped(text: string): string {
  return text
    .replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ");
}
