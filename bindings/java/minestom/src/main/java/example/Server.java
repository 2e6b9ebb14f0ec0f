package example;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.craftdex.Book;
import dev.craftdex.BookCompiler;
import dev.craftdex.Station;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.ItemEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.event.GlobalEventHandler;
import net.minestom.server.event.inventory.InventoryCloseEvent;
import net.minestom.server.event.inventory.InventoryItemChangeEvent;
import net.minestom.server.event.inventory.InventoryPreClickEvent;
import net.minestom.server.event.item.ItemDropEvent;
import net.minestom.server.event.item.PickupItemEvent;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.event.player.PlayerBlockInteractEvent;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.LightingChunk;
import net.minestom.server.instance.block.Block;
import net.minestom.server.inventory.AbstractInventory;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;

/** A flat world with one crafting table. Usage: {@code Server ARCHIVE PORT}. */
public final class Server {
  private static final List<ItemStack> KIT =
      List.of(ItemStack.of(Material.OAK_LOG, 16), ItemStack.of(Material.HONEY_BOTTLE, 2));

  private record Entry(String id, int number, int maxStack) {}

  private Server() {}

  /** Serves on loopback until it is stopped. */
  public static void main(String[] arguments) {
    MinecraftServer server = MinecraftServer.init();
    InstanceContainer world = MinecraftServer.getInstanceManager().createInstanceContainer();
    world.setChunkSupplier(LightingChunk::new);
    world.setGenerator(unit -> unit.modifier().fillHeight(0, 40, Block.GRASS_BLOCK));
    world.setBlock(2, 40, 0, Block.CRAFTING_TABLE);

    GlobalEventHandler events = MinecraftServer.getGlobalEventHandler();
    events.addListener(
        AsyncPlayerConfigurationEvent.class,
        event -> {
          event.setSpawningInstance(world);
          event.getPlayer().setRespawnPoint(new Pos(0, 40, 0));
          KIT.forEach(event.getPlayer().getInventory()::addItemStack);
        });
    addDrops(events);
    addCrafting(events, renumbered(Path.of(arguments[0])).station("crafting"));
    server.start("127.0.0.1", Integer.parseInt(arguments[1]));
  }

  /** The archive with Minestom's item numbers, less the recipes of items that Minestom lacks. */
  private static Book renumbered(Path archive) {
    List<Entry> items =
        Material.values().stream()
            .filter(item -> item != Material.AIR)
            .map(item -> new Entry(item.name(), item.id(), item.maxStackSize()))
            .toList();
    String catalog = new Gson().toJson(Map.of("id", "minestom", "version", 1, "items", items));
    return new BookCompiler()
        .items("minestom.json", catalog.getBytes(UTF_8))
        .closedCatalog(true)
        .source(archive)
        .compile();
  }

  private static void addCrafting(GlobalEventHandler events, Station station) {
    events.addListener(
        PlayerBlockInteractEvent.class,
        event -> {
          Player player = event.getPlayer();
          if (event.getBlock().compare(Block.CRAFTING_TABLE)) {
            event.setBlockingItemUse(true);
            Bench.of(station, windowOf(player)).clear(player);
            player.openInventory(new Table());
          }
        });
    events.addListener(
        InventoryItemChangeEvent.class,
        event -> Bench.of(station, event.getInventory()).changed(event.getSlot()));
    events.addListener(
        InventoryPreClickEvent.class,
        event -> Bench.of(station, windowOf(event.getPlayer())).clicked(event));
    events.addListener(
        InventoryCloseEvent.class,
        event -> Bench.of(station, event.getInventory()).clear(event.getPlayer()));
  }

  private static AbstractInventory windowOf(Player player) {
    return Objects.requireNonNullElse(player.getOpenInventory(), player.getInventory());
  }

  /** What does not fit in a bag falls on the ground, where it can be picked up again. */
  private static void addDrops(GlobalEventHandler events) {
    events.addListener(
        ItemDropEvent.class,
        event -> {
          ItemEntity dropped = new ItemEntity(event.getItemStack());
          dropped.setPickupDelay(Duration.ofSeconds(2));
          dropped.setInstance(event.getInstance(), event.getPlayer().getPosition());
        });
    events.addListener(
        PickupItemEvent.class,
        event ->
            event.setCancelled(
                !(event.getLivingEntity() instanceof Player player
                    && player.getInventory().addItemStack(event.getItemStack()))));
  }
}
