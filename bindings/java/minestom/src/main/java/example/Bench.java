package example;

import dev.craftdex.Craft;
import dev.craftdex.Grid;
import dev.craftdex.Order;
import dev.craftdex.Place;
import dev.craftdex.Station;
import dev.craftdex.Stowed;
import dev.craftdex.Take;
import java.util.List;
import java.util.stream.IntStream;
import net.minestom.server.entity.Player;
import net.minestom.server.event.inventory.InventoryPreClickEvent;
import net.minestom.server.inventory.AbstractInventory;
import net.minestom.server.inventory.PlayerInventory;
import net.minestom.server.inventory.TransactionOption;
import net.minestom.server.inventory.click.Click;
import net.minestom.server.item.ItemStack;

/** A window's result slot and the square of cells that follows it. */
record Bench(Station station, AbstractInventory window, int resultSlot, int side) {
  static Bench of(Station station, AbstractInventory window) {
    return window instanceof PlayerInventory
        ? new Bench(station, window, 36, 2)
        : new Bench(station, window, 0, 3);
  }

  void changed(int slot) {
    if (slot > resultSlot && slot < slotOf(side * side)) {
      ItemStack shown = station.result(grid()).map(Item::of).orElse(ItemStack.AIR);
      // Bots wait for the result after each change of the grid, even if it is the same.
      window.setItemStack(resultSlot, shown, false);
      window.sendSlotRefresh(resultSlot, shown);
    }
  }

  /** The result slot only shows an item, so Minestom must never move one in or out of it. */
  void clicked(InventoryPreClickEvent event) {
    Player player = event.getPlayer();
    Click click = event.getClick();
    boolean own = event.getInventory() == window;
    boolean shift = click instanceof Click.LeftShift || click instanceof Click.RightShift;
    if (own && click.slot() == resultSlot) {
      event.setCancelled(true);
      if (shift) {
        craftAll(player.getInventory());
      } else if (click instanceof Click.Left || click instanceof Click.Right) {
        craftOne(player);
      }
    } else if (click instanceof Click.Drag drag) {
      event.setCancelled(own && drag.slots().contains(resultSlot));
    } else if (click instanceof Click.Double) {
      event.setCancelled(
          player.getInventory().getCursorItem().isSimilar(window.getItemStack(resultSlot)));
    } else {
      event.setCancelled(shift && !own);
    }
  }

  /** Hands the grid's items back to the player. */
  void clear(Player player) {
    for (int cell = 0; cell < side * side; cell++) {
      ItemStack stack = window.getItemStack(slotOf(cell));
      window.setItemStack(slotOf(cell), ItemStack.AIR);
      give(player, stack);
    }
  }

  private void craftOne(Player player) {
    Craft craft = station.assemble(grid(), Order.upTo(1)).orElse(null);
    if (craft == null) {
      return;
    }
    ItemStack held = player.getInventory().getCursorItem();
    ItemStack made = Item.of(craft.result());
    int total = held.amount() + made.amount();
    if (!held.isAir() && (!held.isSimilar(made) || total > made.maxStackSize())) {
      return;
    }
    take(craft.takes());
    player.getInventory().setCursorItem(held.isAir() ? made : made.withAmount(total));
    craft.extras().forEach(extra -> give(player, Item.of(extra)));
    for (Craft.Remainder left : craft.remainders()) {
      if (window.getItemStack(slotOf(left.cell())).isAir()) {
        window.setItemStack(slotOf(left.cell()), Item.of(left.stack()));
      } else {
        give(player, Item.of(left.stack()));
      }
    }
  }

  private void craftAll(PlayerInventory bag) {
    List<Item> slots = items(bag, 0, bag.getInnerSize());
    Stowed stowed = station.craftInto(grid(), slots, Order.upTo(Integer.MAX_VALUE)).orElse(null);
    if (stowed == null) {
      return;
    }
    take(stowed.takes());
    for (Stowed.Deposit deposit : stowed.deposits()) {
      boolean inGrid = deposit.to().kind() == Place.Kind.CELL;
      int slot = inGrid ? slotOf(deposit.to().index()) : deposit.to().index();
      ItemStack added = Item.of(deposit.stack());
      (inGrid ? window : bag)
          .replaceItemStack(
              slot, was -> was.isAir() ? added : was.withAmount(was.amount() + added.amount()));
    }
  }

  private void take(List<Take> takes) {
    takes.forEach(
        take -> window.replaceItemStack(slotOf(take.cell()), was -> was.consume(take.count())));
  }

  private static void give(Player player, ItemStack stack) {
    if (!stack.isAir()) {
      player.dropItem(player.getInventory().addItemStack(stack, TransactionOption.ALL));
    }
  }

  private int slotOf(int cell) {
    return resultSlot + 1 + cell;
  }

  private Grid grid() {
    return new Grid(side, items(window, slotOf(0), slotOf(side * side)));
  }

  private static List<Item> items(AbstractInventory inventory, int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(slot -> new Item(inventory.getItemStack(slot)))
        .toList();
  }
}
