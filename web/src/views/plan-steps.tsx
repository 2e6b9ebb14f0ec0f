// A plan's steps, to tick off.

import type { PlanCrafts, PlanStep } from "craftdex";
import { useBook } from "../book/open-book";
import { ItemLinks, RecipeLink } from "../parts/item";
import { amend, params } from "../route";
import { counted, stationName } from "../text";

export function Tick({ name, label }: { name: string; label: string }) {
  const done = params("done");
  const isDone = done.includes(name);
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={isDone}
      onChange={() =>
        amend({ done: isDone ? done.filter((each) => each !== name) : [...done, name] })
      }
    />
  );
}

function Crafts({ crafts }: { crafts: PlanCrafts }) {
  const { recipe, times, takes, makes, fuel, keeps, wears } = crafts;
  const tools = {
    ...keeps,
    ...Object.fromEntries(Object.keys(wears ?? {}).map((tool) => [tool, 1])),
  };
  return (
    <div>
      <p>
        <ItemLinks amounts={takes} times={times} /> → <ItemLinks amounts={makes} times={times} />
        {fuel && (
          <>
            {" "}
            burning <ItemLinks amounts={fuel} />
          </>
        )}
        {Object.keys(tools).length > 0 && (
          <>
            {" "}
            with <ItemLinks amounts={tools} />
          </>
        )}
      </p>
      <small>
        <bdi>{stationName(useBook().recipes.get(recipe)?.station ?? "")}</bdi>,{" "}
        {counted(times, "time")}: <RecipeLink recipe={recipe} />
      </small>
    </div>
  );
}

/** `path` numbers the block that holds them. */
export function Steps({ steps, path }: { steps: PlanStep[]; path: string }) {
  return (
    <ol class="steps">
      {steps.map((step, position) => {
        const number = `${path}${position + 1}`;
        return (
          <li key={number}>
            <Tick name={number} label={`Step ${number} is done`} />
            {"recipe" in step ? (
              <Crafts crafts={step} />
            ) : (
              <div>
                <p>Repeat {counted(step.times, "time")}:</p>
                <Steps steps={step.steps} path={`${number}.`} />
              </div>
            )}
          </li>
        );
      })}
    </ol>
  );
}
