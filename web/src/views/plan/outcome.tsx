// A plan: its verdict, what to gather, the tree and the steps.

import type { PlanAnswer, Reason } from "craftdex";
import { useBook } from "../../book/open-book";
import { ItemLink, ItemLinks } from "../../parts/item";
import { UnseenNotes } from "../../parts/read-for";
import { counted, duration } from "../../text";
import { ChooseRecipe } from "./choose-recipe";
import { craftsOf, Steps } from "./steps";
import { Tick } from "./tick";
import { PlanTree } from "./tree";

function verdictOn({ status, crafts, seconds, missing, certain }: PlanAnswer): string {
  const time = seconds > 0 ? `, taking ${duration(seconds)}` : "";
  const work = `${counted(crafts, "craft")}${time}${certain ? "" : ", with average luck"}`;
  if (status === "Ready")
    return crafts === 0 ? "You have it all already." : `You have all that it takes: ${work}.`;
  return `Gather ${counted(Object.keys(missing).length, "kind")} of item, then make ${work}.`;
}

function whyGathered({ why, recipe, source }: Reason): string {
  const reasons: Record<Reason["why"], string> = {
    raw: "It is a raw material.",
    unmade: recipe ? `A plan cannot count on its recipe ${recipe}.` : "No recipe makes it.",
    seed: "It is made only from things that are made from it.",
    chance: "It comes only by chance.",
    forbidden: `Your choices rule out its recipe ${recipe}.`,
    locked: `Its recipe ${recipe} is locked.`,
    skipped: `Its recipe ${recipe} in ${source} could not be read.`,
    removed: `Its recipe ${recipe} was removed or replaced by ${source}.`,
  };
  return reasons[why];
}

function Gathered({ plan, hasTicks }: { plan: PlanAnswer; hasTicks?: boolean }) {
  const book = useBook();
  return (
    <ul class="gather">
      {Object.entries(plan.missing).map(([item, count]) => {
        const reason = plan.reasons[item];
        return (
          <li key={item}>
            {hasTicks && <Tick of={[item, count]} label={`Gathered ${book.label(item)}`} />}
            <div>
              <ItemLink item={item} count={count} />
              <small>{reason && whyGathered(reason)}</small>
              <ChooseRecipe item={item} />
            </div>
          </li>
        );
      })}
    </ul>
  );
}

/** The engine lists all that is held at the end, and most of that was never touched. */
function leftoversOf({ steps, leftovers }: PlanAnswer): PlanAnswer["leftovers"] {
  const touched = new Set(
    craftsOf(steps).flatMap(({ takes, fuel, makes, wins }) =>
      Object.keys({ ...takes, ...fuel, ...makes, ...wins }),
    ),
  );
  return Object.fromEntries(Object.entries(leftovers).filter(([item]) => touched.has(item)));
}

export function Outcome({ plan }: { plan: PlanAnswer }) {
  if (plan.status !== "Ready" && plan.crafts === 0)
    return (
      <section class="panel" aria-label="No plan">
        <p role="status" class="verdict bad">
          There is nothing to craft here.
        </p>
        <Gathered plan={plan} />
        {Object.keys(plan.missing).length === 0 && (
          <p>An ingredient has no item, or the amounts are over the limit of 2⁶⁴ − 1.</p>
        )}
        <UnseenNotes />
      </section>
    );
  const leftovers = leftoversOf(plan);
  return (
    <>
      <p role="status" class={`verdict ${plan.status === "Ready" ? "good" : ""}`}>
        {verdictOn(plan)}
      </p>
      <UnseenNotes />
      {Object.keys(plan.missing).length > 0 && (
        <section class="panel" aria-label="To gather">
          <h2>To gather</h2>
          <Gathered plan={plan} hasTicks />
        </section>
      )}
      {plan.steps.length > 0 && (
        <>
          <section class="panel" aria-label="Tree">
            <h2>Tree</h2>
            <PlanTree branches={plan.tree ?? []} />
          </section>
          <section class="panel" aria-label="Steps">
            <h2>Steps</h2>
            <Steps steps={plan.steps} path="" />
            {Object.keys(leftovers).length > 0 && (
              <p class="leftovers">
                Left over: <ItemLinks amounts={leftovers} />
              </p>
            )}
          </section>
        </>
      )}
    </>
  );
}
